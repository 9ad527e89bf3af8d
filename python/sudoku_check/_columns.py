"""Batches from any library, as columns that the native code can read a stretch at a time."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._packed import Packed, Rows, narrowed

# How many rows are copied at once, which bounds the memory that a batch takes.
_STRETCH = 1 << 15
# Logits take some 40 times the room, and their copy should stay in the cache.
_LOGITS_STRETCH = 1 << 10
_FEWEST_CELLS = 16
# How many rows show whether a column holds tokens.
_SAMPLE = 128
# With fewer rows of one size than this, a batch is meant to have several sizes.
_USUAL_SHARE = 2 / 3


class Column(Protocol):
    def __len__(self) -> int: ...

    def rows(self, start: int, stop: int) -> Rows: ...

    def value(self, row: int) -> object:
        """A row as it was given."""


class ListColumn:
    def __init__(self, values: Iterable[object]) -> None:
        self._values = list(values)

    def __len__(self) -> int:
        return len(self._values)

    def rows(self, start: int, stop: int) -> Rows:
        return self._values[start:stop]

    def value(self, row: int) -> object:
        return self._values[row]


class ArrayColumn:
    def __init__(self, array: NDArray[Any], blank: int) -> None:
        is_numeric = array.dtype.kind in "iuf"
        if array.ndim == 0 or array.ndim > 3 or (is_numeric and array.ndim == 1 and len(array)):
            raise ValueError(
                f"an array of shape {array.shape} is not a batch of grids, "
                "which has a shape such as (N, 9, 9) or (N, 81)"
            )
        self._array, self._blank = array, blank
        self._is_regular = is_numeric and array.size > 0 and len(set(array.shape[1:])) == 1

    def __len__(self) -> int:
        return len(self._array)

    def rows(self, start: int, stop: int) -> Rows:
        part = self._array[start:stop]
        if not self._is_regular:
            return list(part.tolist())
        cells = narrowed(part, self._blank).reshape(len(part), -1)
        return Packed("square" if part.ndim == 3 else "flat", cells, None)

    def value(self, row: int) -> object:
        return self._array[row : row + 1].tolist()[0]


class LogitsColumn(ArrayColumn):
    """The digits that one-hot vectors or logits stand for."""


def _highest(logits: NDArray[Any], tokens: str | None, class_axis: str | None) -> NDArray[np.uint8]:
    def digits(start: int) -> bytes:
        part = logits[start : start + _LOGITS_STRETCH]
        # The native code knows neither masks nor long doubles.
        if hasattr(part, "mask") or part.itemsize > np.dtype(float).itemsize:
            part = np.ma.filled(part.astype(float), -np.inf)
        # As in a file, only the first grids can put the axis in doubt.
        axis = class_axis or ("last" if start else None)
        reader = _native.Checker(expect="consistent", tokens=tokens, class_axis=axis)
        raw = np.ascontiguousarray(part).reshape(-1).view(np.uint8)
        return reader.digits_of_logits(part.shape, part.dtype.str, raw)

    return np.frombuffer(b"".join(map(digits, range(0, len(logits), _LOGITS_STRETCH))), np.uint8)


def column(batch: Any, tokens: str | None, class_axis: str | None = None) -> Column:
    # The number that stands in for a cell that is null, NaN or masked.
    blank = {"hrm": 1, "from-zero": 255}.get(tokens or "", 0)
    if hasattr(type(batch), "columns"):
        if len(batch.columns) < _FEWEST_CELLS:
            raise TypeError("pass one column of the table, such as table['puzzle']")
        return ArrayColumn(np.asarray(batch), blank)
    if isinstance(batch, str | bytes | Mapping | set) or not hasattr(batch, "__iter__"):
        raise TypeError(f"expected a batch of grids, not a {type(batch).__name__}")
    if (arrow := _as_arrow(batch)) is not None:
        from ._arrow import ArrowColumn

        return ArrowColumn(arrow, blank)
    if hasattr(batch, "to_list"):
        return ListColumn(batch.to_list())
    if not hasattr(batch, "__array__"):
        return ListColumn(batch)
    array = batch if isinstance(batch, np.ma.MaskedArray) else np.asarray(batch)
    reader = _native.Checker(expect="consistent", tokens=tokens, class_axis=class_axis)
    if array.dtype.kind in "biuf" and (logits := reader.describe_logits(array.shape)):
        cells, note = logits
        warnings.warn(note, stacklevel=3)
        return LogitsColumn(_highest(array, tokens, class_axis).reshape(-1, cells), blank)
    return ArrayColumn(array, blank)


def _as_arrow(batch: Any) -> Any:
    """The Arrow column that already lies behind a batch, if there is one."""
    if hasattr(batch, "to_arrow") and find_spec("pyarrow"):
        return batch.to_arrow()
    pyarrow = sys.modules.get("pyarrow")
    if pyarrow is None:
        return None
    if isinstance(batch, pyarrow.Array | pyarrow.ChunkedArray):
        return batch
    dtype = getattr(batch, "dtype", None)
    return pyarrow.array(batch) if getattr(dtype, "storage", None) == "pyarrow" else None


def _stretches(grids: Column) -> Iterator[tuple[int, int]]:
    count = len(grids)
    return ((start, min(start + _STRETCH, count)) for start in range(0, count, _STRETCH))


def fault_bits(
    grids: Column, answers: Column | None, checker: _native.Checker
) -> tuple[NDArray[np.uint32], dict[int, int]]:
    """Each row's fault bits, and the rows that seem cut short, with the size that they lack."""
    if answers is not None and len(answers) != len(grids):
        raise ValueError(f"there are {len(grids):,} grids, but {len(answers):,} answers")
    parts = [
        checker.fault_bits(grids.rows(*span), None if answers is None else answers.rows(*span))
        for span in _stretches(grids)
    ]
    for each in (grids,) if answers is None else (grids, answers):
        checker.refuse_tokens(each.rows(0, min(_SAMPLE, len(each))))
    bits = np.frombuffer(b"".join(bits for bits, _ in parts), np.uint32)
    spans = zip(parts, _stretches(grids), strict=True)
    lengths = b"".join(sizes.ljust(stop - start, b"\0") for (_, sizes), (start, stop) in spans)
    return bits, _cut_short(np.frombuffer(lengths, np.uint8))


def _cut_short(sizes: NDArray[np.uint8]) -> dict[int, int]:
    """Among runs of cells that mostly have one size, a shorter one has lost its end."""
    if not sizes.any() or sizes.min() == sizes.max():
        return {}
    counts = np.bincount(sizes)
    usual = int(counts.argmax())
    rows = np.flatnonzero((sizes > 0) & (sizes < usual)).tolist()
    return dict.fromkeys(rows, usual) if counts[usual] >= _USUAL_SHARE * len(sizes) else {}


def credits(grids: Column, answers: Column, checker: _native.Checker) -> list[float]:
    parts = (checker.credits(grids.rows(*span), answers.rows(*span)) for span in _stretches(grids))
    return [credit for part in parts for credit in part]


def solutions(grids: Column, checker: _native.Checker) -> list[str | None]:
    return [each for span in _stretches(grids) for each in checker.solutions(grids.rows(*span))]


def canonical_forms(grids: Column, checker: _native.Checker) -> list[str | None]:
    parts = (checker.canonical_forms(grids.rows(*span)) for span in _stretches(grids))
    return [form for part in parts for form in part]
