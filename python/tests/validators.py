"""Validators as learners write them: some that are right, and some with one bug each."""

import math
from collections import Counter

import numpy as np

DIGITS = set(range(1, 10))


def rows(grid):
    return grid


def columns(grid):
    return [[row[column] for row in grid] for column in range(9)]


def boxes(grid, corners=None):
    corners = corners or [(top, left) for top in (0, 3, 6) for left in (0, 3, 6)]
    return [[grid[top + at // 3][left + at % 3] for at in range(9)] for top, left in corners]


def is_square(grid):
    return len(grid) == 9 and all(len(row) == 9 for row in grid)


def in_range(grid, lowest=1):
    return all(lowest <= cell <= 9 for row in grid for cell in row)


def made_of(*kinds, holds=lambda unit: set(unit) == DIGITS, lowest=1):
    """A validator that checks shape and range, and then some kinds of unit in some way."""

    def validator(grid):
        is_sound = is_square(grid) and (lowest is None or in_range(grid, lowest))
        return is_sound and all(holds(unit) for kind in kinds for unit in kind(grid))

    return validator


def no_repeat(unit):
    return all(count == 1 for cell, count in Counter(unit).items() if cell)


def with_bits(grid):
    if not is_square(grid):
        return False
    seen = [0] * 27
    for row in range(9):
        for column in range(9):
            if not 1 <= grid[row][column] <= 9:
                return False
            bit = 1 << grid[row][column]
            for unit in (row, 9 + column, 18 + row // 3 * 3 + column // 3):
                if seen[unit] & bit:
                    return False
                seen[unit] |= bit
    return True


def with_strings(board):
    marks = [
        mark
        for row, cells in enumerate(board)
        for column, cell in enumerate(cells)
        if cell != "."
        for mark in (("row", row, cell), ("column", column, cell), (row // 3, column // 3, cell))
    ]
    return len(marks) == len(set(marks))


def sorts_in_place(grid):
    is_right = made_of(rows, columns, boxes)(grid)
    for row in grid:
        row.sort()
    return is_right


def trusts_the_shape(grid):
    return all(set(unit) == DIGITS for unit in grid[:9] + columns(grid) + boxes(grid))


def forgets_to_return(grid):
    if not made_of(rows, columns, boxes)(grid):
        return False
    return None


def remembering():
    seen = set()

    def validator(grid):
        is_new = repr(grid) not in seen
        seen.add(repr(grid))
        return is_new and made_of(rows, columns, boxes)(grid)

    return validator


def diagonals(grid):
    return [[grid[at][at] for at in range(9)], [grid[at][8 - at] for at in range(9)]]


class Solution:
    def isValidSudoku(self, board):
        return all(self.is_unit_valid(unit) for kind in ALL for unit in kind(board))

    def is_unit_valid(self, unit):
        digits = [cell for cell in unit if cell != "."]
        return len(digits) == len(set(digits))


class Sudoku:
    def __init__(self, data):
        self.data = data

    def is_valid(self):
        return trusts_the_shape(self.data)


def with_arrays(grid):
    blocks = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    return np.all(np.sort(np.vstack([grid, grid.T, blocks])) == np.arange(1, 10))


def counts_each_digit(grid):
    units = [unit for kind in ALL for unit in kind(grid)]
    return all(0 not in unit and all(unit.count(it) < 2 for it in DIGITS) for unit in units)


def complaints(grid):
    return [f"{unit} is wrong" for kind in ALL for unit in kind(grid) if set(unit) != DIGITS]


def insists(grid):
    if not trusts_the_shape(grid):
        raise ValueError("not solved")


def returns_inside_the_loop(grid):
    for units in zip(rows(grid), columns(grid), boxes(grid), strict=True):
        return all(no_repeat(unit) for unit in units)
    return False


def numbering_boxes(box_of):
    def validator(grid):
        marks = [
            mark
            for row in range(9)
            for column in range(9)
            if (cell := grid[row][column])
            for mark in ((0, row, cell), (1, column, cell), (2, box_of(row, column), cell))
        ]
        return len(marks) == len(set(marks))

    return validator


def without_last_row_and_column(grid):
    kept = [[*row[:8], 0] for row in grid[:8]] + [[0] * 9]
    return made_of(*ALL, holds=no_repeat, lowest=0)(kept)


ALL = (rows, columns, boxes)
PARTLY = {"expect": "consistent"}
STRICTLY = {"expect": "solved", "shapes": True}

RIGHT = [
    (made_of(*ALL), {}),
    (with_bits, {}),
    (with_strings, {"expect": "consistent", "cells": "strings", "shapes": False}),
]

# Each with the exercise that it is right for, and the cells that it wants.
RIGHT_IN_ITS_OWN_WAY = [
    (Solution, "consistent", "strings"),
    (Solution(), "consistent", "strings"),
    (Solution().isValidSudoku, "consistent", "strings"),
    (Solution.isValidSudoku, "consistent", "strings"),
    (Sudoku, "solved", "numbers"),
    (with_strings, "consistent", "strings"),
    (with_arrays, "solved", "array"),
    (counts_each_digit, "solved", "numbers"),
    (complaints, "solved", "numbers"),
    (insists, "solved", "numbers"),
    (lambda grid: len(complaints(grid)), "solved", "numbers"),
    (lambda grid: "Finished!" if trusts_the_shape(grid) else "Try again!", "solved", "numbers"),
    (lambda grid: (trusts_the_shape(grid), complaints(grid)), "solved", "numbers"),
    (lambda grid: print("Yes" if trusts_the_shape(grid) else "No"), "solved", "numbers"),
    (lambda grid, n: n == 9 and trusts_the_shape(grid), "solved", "numbers"),
    (
        lambda text: with_strings([text[at : at + 9] for at in range(0, 81, 9)]),
        "consistent",
        "text",
    ),
    (made_of(*ALL, holds=lambda unit: len(set(unit)) == 9, lowest=None), "filled", "numbers"),
]

# Each with the name of its mistake, and the options of its exam.
WRONG = [
    ("rows-unchecked", made_of(columns, boxes), {}),
    ("columns-unchecked", made_of(rows, boxes), {}),
    ("boxes-unchecked", made_of(rows, columns), {}),
    ("boxes-unchecked", made_of(rows, columns, holds=no_repeat, lowest=0), PARTLY),
    ("only-first-box", made_of(rows, columns, lambda it: boxes(it, [(0, 0)])), {}),
    (
        "only-some-boxes",
        made_of(rows, columns, lambda it: boxes(it, [(0, 0), (3, 3), (6, 6)])),
        {},
    ),
    ("only-last-row", made_of(lambda grid: grid[-1:], columns, boxes), {}),
    ("sums-for-sets", made_of(*ALL, holds=lambda unit: sum(unit) == 45), {}),
    ("products-for-sets", made_of(*ALL, holds=lambda unit: math.prod(unit) == 362880), {}),
    (
        "range-unchecked",
        made_of(*ALL, holds=lambda it: len(set(it) - {0}) == 9, lowest=None),
        STRICTLY,
    ),
    ("range-unchecked", made_of(*ALL, holds=no_repeat, lowest=None), PARTLY | {"shapes": True}),
    (
        "blanks-counted-as-repeats",
        made_of(*ALL, holds=lambda it: len(set(it)) == 9, lowest=0),
        PARTLY,
    ),
    ("blanks-accepted", made_of(*ALL, holds=no_repeat, lowest=0), STRICTLY),
    ("blanks-rejected", made_of(*ALL), PARTLY),
    ("shape-unchecked", trusts_the_shape, STRICTLY),
    ("input-changed", sorts_in_place, {}),
    ("returns-nothing", forgets_to_return, {}),
    ("state-kept", remembering(), {}),
    ("diagonals-checked", made_of(*ALL, diagonals, holds=no_repeat, lowest=0), PARTLY),
    ("raises-exception", lambda grid: grid[9], {}),
    ("digit-unchecked", made_of(*ALL, holds=lambda unit: 9 in unit), {}),
    ("digit-unchecked", made_of(*ALL, holds=lambda unit: unit.count(9) < 2, lowest=0), {}),
    ("digit-unchecked", made_of(*ALL, holds=lambda unit: 9 in unit, lowest=0), STRICTLY),
    ("only-first-row", returns_inside_the_loop, {}),
    ("units-mixed-up", numbering_boxes(lambda row, column: row // 3 + column // 3), {}),
    ("cells-skipped", without_last_row_and_column, {}),
    ("cells-skipped", made_of(*ALL, holds=lambda unit: no_repeat(unit[1:]), lowest=0), {}),
    ("repeats-missed", made_of(*ALL, holds=lambda unit: no_repeat(unit[:4]), lowest=0), {}),
    ("repeats-missed", made_of(*ALL, holds=lambda unit: len(set(unit)) > 7), {}),
    ("answers-inverted", lambda grid: not trusts_the_shape(grid), {}),
    ("answers-inverted", lambda grid: int(not trusts_the_shape(grid)), {}),
    ("answers-inverted", lambda grid: "Invalid" if trusts_the_shape(grid) else "Valid", {}),
    ("accepts-everything", lambda grid: "Finished!", {}),
    ("rejects-everything", lambda grid: "Try again!", {}),
    ("boxes-unchecked", lambda grid: "Finished!" if made_of(rows, columns)(grid) else "Oh", {}),
]
