"""Rows as bytes, which the native code reads without the GIL."""

from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Out of range at every size, and as a token too.
_UNFIT = 255


class Packed(NamedTuple):
    kind: Literal["flat", "square", "text"]
    """Whether a row is a list of numbers, a square of them, or UTF-8."""
    data: NDArray[np.uint8]
    bounds: NDArray[np.uintp] | None
    """Where each row starts in `data`, then where the last ends. Without, `data` has two axes."""


Rows: TypeAlias = Packed | list[object]


def narrowed(numbers: NDArray[Any], blank: int) -> NDArray[np.uint8]:
    """A byte for each number, in C order. One that a byte cannot hold stays out of range."""
    if hasattr(numbers, "mask"):
        numbers = np.ma.filled(numbers, blank)
    if numbers.dtype == np.uint8 or numbers.size == 0:
        return np.ascontiguousarray(numbers, np.uint8)
    is_float = numbers.dtype.kind == "f"
    if not is_float and numbers.min() >= 0 and int(numbers.max()) <= _UNFIT:
        return np.ascontiguousarray(numbers, np.uint8)
    with np.errstate(invalid="ignore"):
        cells = numbers.astype(np.uint8, order="C")
    cells[cells != numbers] = _UNFIT
    if is_float:
        cells[np.isnan(numbers)] = blank
    return cells
