"""An exam for a validator that someone else has written."""

import importlib.util
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _calling
from ._native import exam_step


@dataclass(frozen=True)
class Mistake:
    """One likely mistake in a validator, and the simplest grid that shows it."""

    name: str
    """A short name, such as `boxes-unchecked`."""
    message: str
    """The mistake in plain words."""
    grid: Any
    """The grid, as the validator was given it."""
    expected: bool
    """Whether the validator should accept that grid."""
    why: str
    """Why the grid is right or wrong."""
    text: str = field(repr=False)
    """All of this, as it is printed."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Diagnosis:
    """The result of an exam. It is true if the validator made no mistake."""

    mistakes: list[Mistake]
    """The likely mistakes. There is none exactly when the validator passed."""
    assumptions: list[Mistake]
    """What it takes for granted, such as nine rows, which an exercise may promise."""
    grids: int
    """How many grids counted."""
    wrong: int
    """How many of them it got wrong."""
    expect: str
    """The exercise that it was held to."""
    cells: str
    """The form in which it was given the grids."""
    call: str
    """The call of `examine` that states all that was found out."""
    text: str
    """The report, as it is printed."""

    def __bool__(self) -> bool:
        return not self.mistakes

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


def examine(
    fn: Callable[..., object] | object,
    expect: Literal["solved", "consistent", "filled"] | None = None,
    cells: str | None = None,
    *,
    shapes: bool | None = None,
    timeout: float | None = 3,
) -> Diagnosis:
    """Tries a validator on grids that tell the usual mistakes apart, and names those that it has.

    `fn` is a function of a grid, or a class such as LeetCode's `Solution`. Print the result to read
    the diagnosis. The exam finds out whatever these options leave unsaid:

    - `expect`: with `"solved"` it must accept only finished grids, with `"consistent"` blanks are
      allowed, and with `"filled"` no grid has a blank.
    - `cells`: `"numbers"` passes `5` and `0`, `"strings"` passes `"5"` and `"."`, and `"array"` a
      NumPy array.
    - `shapes`: `True` demands that misshapen grids and values out of range be rejected, and `False`
      leaves them out.

    `timeout` is how many seconds one grid may take.
    """
    if timeout is not None and not timeout > 0:
        raise ValueError("`timeout` must be a number of seconds above 0, or None")
    name, validator = _calling.function_of_a_grid(fn)
    options = {
        "language": "python",
        "name": name,
        "expect": expect,
        "cells": cells,
        "shapes": shapes,
        "has_arrays": importlib.util.find_spec("numpy") is not None,
    }
    rounds: list[list[_calling.Reply]] = []
    while True:
        step = json.loads(exam_step(json.dumps({"options": options, "rounds": rounds})))
        if "report" in step:
            break
        grids, arrays = step["ask"]["grids"], step["ask"]["arrays"]
        rounds.append(_calling.replies(validator, grids, arrays, timeout))
    report = step["report"]
    for kind in ("mistakes", "assumptions"):
        report[kind] = [Mistake(**it) for it in report[kind]]
    return Diagnosis(**report)
