"""`is_solved` and `is_valid`."""

from collections import deque

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from grids import PUZZLE, SOLVED, assorted, changed, flat, line, solved
from sudoku_check import check, is_solved, is_valid

FORMS = {
    "lists": lambda grid: grid,
    "tuples": lambda grid: tuple(map(tuple, grid)),
    "deques": lambda grid: deque(map(deque, grid)),
    "flat": flat,
    "floats": lambda grid: [[float(cell or "nan") for cell in row] for row in grid],
    "none": lambda grid: [[cell or None for cell in row] for row in grid],
    "leetcode": lambda grid: [[str(cell or ".") for cell in row] for row in grid],
    "characters": lambda grid: list(line(grid)),
    "row strings": lambda grid: [line([row]) for row in grid],
    "line": line,
    "bytes": lambda grid: line(grid).encode(),
    "literal": str,
    "array": np.array,
    "big-endian": lambda grid: np.asfortranarray(grid, ">u2"),
    "masked": lambda grid: np.ma.masked_equal(grid, 0),
    "array rows": lambda grid: list(np.array(grid)),
    "array scalars": lambda grid: [list(row) for row in np.array(grid, np.float32)],
    "pandas": lambda grid: pd.DataFrame(grid, dtype="Int64").replace(0, pd.NA),
    "polars": lambda grid: pl.DataFrame(grid, orient="row"),
    "series": lambda grid: pl.Series(flat(grid)),
    "arrow": pa.array,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_a_grid_gets_the_same_plain_boolean(form):
    repeat = changed(SOLVED, SOLVED[0][1])
    assert [is_solved(form(grid)) for grid in (SOLVED, PUZZLE, repeat)] == [True, False, False]
    assert [is_valid(form(grid)) for grid in (SOLVED, PUZZLE, repeat)] == [True, True, False]
    assert is_solved(form(SOLVED)) is True
    assert check(form(PUZZLE)).to_dict()["grid"] == line(PUZZLE)


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (5, 5)])
def test_the_quick_way_through_lists_agrees_with_the_careful_one(box):
    assert is_solved(solved(1, box))
    for grid in assorted(30, box):
        careful = tuple(map(tuple, grid))
        assert (is_valid(grid), is_solved(grid)) == (is_valid(careful), is_solved(careful))


@pytest.mark.parametrize(
    "value",
    [10, 26, 42, 265, 2**32 + 9, 2**64 + 9, 10**5000, -1, -247, 9.5, float("inf"), True, False],
    ids=lambda value: type(value).__name__,
)
def test_a_value_out_of_range_is_never_a_digit_or_a_blank(value):
    grid = changed([[0] * 9] * 9, value)
    assert not is_valid(grid)
    assert [(it.code, it.cells) for it in check(grid).findings] == [("out-of-range", ["r1c1"])]


def test_minus_one_is_out_of_range_even_without_a_zero():
    assert not is_valid(changed(SOLVED, -1))
    assert not is_valid(changed(SOLVED, "-1"))


def test_a_zero_beside_none_is_still_a_blank():
    grid = [[cell - 1 for cell in row] for row in changed(SOLVED, 1)]
    assert check(changed(grid, None)).to_dict()["grid"] == line(grid)


def cyclic():
    grid = []
    grid.extend([grid] * 9)
    return grid


NOT_GRIDS = {
    "empty": [],
    "empty rows": [[]] * 9,
    "eight rows": SOLVED[:8],
    "ten rows": [*SOLVED, SOLVED[0]],
    "ragged": [[*SOLVED[0], SOLVED[1][0]], SOLVED[1][1:], *SOLVED[2:]],
    "a row missing": [None, *SOLVED[1:]],
    "one cell": [[1]],
    "five by five": [[0] * 5] * 5,
    "80 cells": flat(SOLVED)[:80],
    "80 characters": line(SOLVED)[:80],
    "two grids": f"{line(SOLVED)}\n{line(SOLVED)}",
    "a batch": [SOLVED] * 9,
    "a batch of lines": [line(SOLVED), "not a grid"],
    "a stray row": [*(line([row]) for row in SOLVED), "oops"],
    "cyclic": cyclic(),
    "endless": range(10**15),
    "no text": "",
    "prose": "hello \ud800",
    "none": None,
    "number": 42,
    "dict": dict(enumerate(SOLVED)),
    "sets": [set(row) for row in SOLVED],
    "empty array": np.zeros((0, 9)),
}


@pytest.mark.parametrize("value", NOT_GRIDS.values(), ids=NOT_GRIDS)
def test_what_is_not_a_grid_is_false_and_malformed(value):
    assert (is_valid(value), is_solved(value), check(value).status) == (False, False, "malformed")
