"""Checking a batch of grids."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _native
from ._file import all_existing, names_files
from ._options import ClassAxis, Expect, Options, Tokens, Variant
from ._report import Report

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._columns import Column


class Results:
    """The verdicts on a batch, by position. It is true if there are rows and they all passed.

    `results[i]` makes the full report on a row, from the grids that were passed in.
    """

    def __init__(
        self,
        grids: Column,
        answers: Column | None,
        options: Options,
        repeats: dict[int, tuple[str, int | None, int, bool]] | None = None,
    ) -> None:
        from ._columns import fault_bits

        self._grids, self._answers, self._options = grids, answers, options
        self._bits, cut = fault_bits(grids, answers, _native.Checker(**options))
        self._sizes = {} if options.get("size") else cut
        self._repeats = {row: it for row, it in (repeats or {}).items() if row not in self._sizes}
        if self._repeats or self._sizes:
            self._bits = self._bits.copy()
            self._bits[list(self._repeats)] |= _native.DUPLICATE
            self._bits[list(self._sizes)] = _native.MALFORMED

    @cached_property
    def passed(self) -> NDArray[np.bool_]:
        """Whether each row passed."""
        return ~self._bits.astype(bool)

    @cached_property
    def statuses(self) -> NDArray[np.str_]:
        """Each row's `pass`, `fail`, `malformed` or `undecided`."""
        statuses = {bits: status for bits, (status, _) in self._faults.items()}
        return self._by_row(statuses, "U9")

    @cached_property
    def codes(self) -> NDArray[np.object_]:
        """Each row's kinds of fault, as a tuple such as `("repeat", "blank")`."""
        codes = {bits: tuple(codes) for bits, (_, codes) in self._faults.items()}
        return self._by_row(codes, "O")

    @cached_property
    def solutions(self) -> NDArray[np.object_]:
        """Each row's `Report.solution`: its only solution on one line, or `None`."""
        import numpy as np

        from ._columns import solutions

        found = np.array(solutions(self._grids, _native.Checker(**self._options)), object)
        found[list(self._sizes)] = None
        return found

    @cached_property
    def credit(self) -> NDArray[np.float64]:
        """The share of each row's blanks that its answer fills rightly, or NaN if unjudged."""
        import numpy as np

        from ._columns import credits

        if self._answers is None:
            return np.full(len(self), np.nan)
        credit = np.array(credits(self._grids, self._answers, _native.Checker(**self._options)))
        credit[list(self._sizes)] = np.nan
        return credit

    @cached_property
    def _faults(self) -> dict[int, tuple[str, list[str]]]:
        import numpy as np

        present = np.flatnonzero(np.bincount(self._bits)).tolist()
        return {bits: _native.faults_of(bits) for bits in present}

    def _by_row(self, values: dict[int, Any], dtype: str) -> NDArray[Any]:
        import numpy as np

        table = np.empty(max(values, default=0) + 1, dtype)
        for bits, value in values.items():
            table[bits] = value
        return table[self._bits]

    def __bool__(self) -> bool:
        return len(self) > 0 and not self._bits.any()

    def __len__(self) -> int:
        return len(self._bits)

    def __getitem__(self, row: SupportsIndex) -> Report:
        index = range(len(self))[operator.index(row)]
        answer = None if self._answers is None else self._answers.value(index)
        size = self._sizes.get(index, self._options.get("size"))
        checker = _native.Checker(**self._options | {"size": size})
        grid, repeats = self._grids.value(index), self._repeats.get(index)
        return Report(checker.report(grid, answer, self._answers is not None, repeats))

    def __iter__(self) -> Iterator[Report]:
        return (self[row] for row in range(len(self)))

    def __repr__(self) -> str:
        return f"<Results {self.passed.sum():,} of {len(self):,} passed>"


def check_many(
    grids: object,
    *,
    expect: Expect = "consistent",
    answers: object = None,
    partial: bool = False,
    variant: Variant = None,
    encoded_only: bool = False,
    size: int | None = None,
    box: str | None = None,
    tokens: Tokens = None,
    class_axis: ClassAxis = None,
    timeout: float | None = 10,
    threads: int | None = None,
    duplicates: bool = False,
    against: object = None,
    exact: bool = False,
) -> Results:
    """Checks a batch of grids on all cores, without the GIL. It needs NumPy.

    The grids are an array of shape (N, 9, 9) or (N, 81), a list, or a column of Arrow, pandas or
    Polars. Each row is read as `check` reads it, so a bad one costs no other. `answers` is another
    such batch, paired by position, whose rows may be free text. The options are the command's.
    `against` is a batch, or one or more files, whose puzzles no row may repeat.
    """
    try:
        from ._columns import LogitsColumn, column
    except ModuleNotFoundError as error:
        error.add_note("check_many returns NumPy arrays: pip install numpy")
        raise
    options: Options = {
        "expect": expect,
        "partial": partial,
        "variant": variant,
        "encoded_only": encoded_only,
        "size": size,
        "box": box,
        "tokens": tokens,
        "timeout": timeout,
        "threads": threads,
    }
    puzzles = column(grids, tokens, class_axis)
    given = None if answers is None else column(answers, tokens, class_axis)
    # Logits give the digits themselves, which leaves nothing that counts from 0.
    if tokens == "from-zero" and isinstance(puzzles if given is None else given, LogitsColumn):
        options["tokens"] = "digits"
    if exact and not duplicates and against is None:
        raise ValueError("`exact` needs `duplicates` or `against`")
    repeats = None
    if (duplicates or against is not None) and len(puzzles):
        files = all_existing(against) if names_files(against) else None
        other = None if files or against is None else column(against, tokens, class_axis)
        finder = _native.Checker(**options, duplicates=duplicates, against=files, exact=exact)
        others = None if other is None else other.rows(0, len(other))
        repeats = dict(finder.repeated_rows(puzzles.rows(0, len(puzzles)), others))
    return Results(puzzles, given, options, repeats)
