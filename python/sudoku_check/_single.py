"""Checking or exporting one grid, and scoring one reply."""

from functools import cached_property

from ._native import Checker, Question
from ._options import Expect, Export, Variant
from ._questions import Reading, is_chat, question
from ._report import Report


def check(
    grid: object,
    *,
    expect: Expect = "consistent",
    answer: object = ...,
    partial: bool = False,
    variant: Variant = None,
    encoded_only: bool = False,
    size: int | None = None,
    box: str | None = None,
    timeout: float | None = 10,
    count: bool = False,
    count_limit: int | None = None,
    candidates: bool = False,
    spare_clues: bool = False,
) -> Report:
    """Holds a grid to a claim, and says exactly why if it fails.

    The grid is a nested or flat list, an array, or text in any layout, a puzzle link included.
    With an `answer`, that must be solved and keep every given; `None` is a missing answer, and
    fails. A value that is no grid gives a `malformed` report. The options are the command's
    flags, and a bad one is a `ValueError`.
    """
    checker = Checker(
        expect=expect,
        partial=partial,
        variant=variant,
        encoded_only=encoded_only,
        size=size,
        box=box,
        timeout=timeout,
        count=count,
        count_limit=count_limit,
        candidates=candidates,
        spare_clues=spare_clues,
    )
    return Report(checker.report(grid, answer, answer is not ...))


def export(
    puzzle: object,
    format: Export,
    *,
    variant: Variant = None,
    encoded_only: bool = False,
    box: str | None = None,
) -> str:
    """Writes a puzzle, which is anything that `check` takes, in another program's format.

    If the format cannot state one of its rules, that is a `ValueError` which names the rule.
    """
    checker = Checker(expect="consistent", variant=variant, encoded_only=encoded_only, box=box)
    return checker.report(puzzle, None, False).export(format)


class Score:
    """The verdict on a model's reply. It is true if the reply is correct."""

    def __init__(self, question: Question, reply: object) -> None:
        self._question, self._reply = question, reply
        self.correct = question.reward(reply, False) == 1
        """Whether the reply's grid is full, breaks no rule and keeps every given."""

    @cached_property
    def report(self) -> Report:
        """Every fault of the reply, which is worked out when it is first asked for."""
        return Report(self._question.report(self._reply))

    @property
    def grid(self) -> str | None:
        """The grid that was found in the reply, on one line with `.` for a blank."""
        found: str | None = self.report.to_dict().get("answer")
        return found

    @property
    def credit(self) -> float:
        """The share of the blanks that were filled rightly. Changing a given earns 0."""
        return float(self.report.to_dict().get("credit", 0))

    def __bool__(self) -> bool:
        return self.correct

    def __getstate__(self) -> dict[str, object]:
        return {"correct": self.correct, "report": self.report}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Score) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.correct)

    def __repr__(self) -> str:
        return f"Score(correct={self.correct}, report={self.report!r})"


def score(
    puzzle: object,
    text: str | None,
    *,
    variant: Variant = None,
    box: str | None = None,
    size: int | None = None,
    encoded_only: bool = False,
    starts_thinking: bool = False,
) -> Score:
    """Judges the answer in a model's reply by the rules, so any right answer is correct.

    The answer is the last that the reply marks as one, and otherwise its last finished grid, in any
    layout. Its thinking is left out, and `starts_thinking` says that a chat template opened that.
    The puzzle is anything that `check` takes, or a prompt that holds it.
    """
    if is_chat(text):
        raise TypeError("pass the text of the reply, such as messages[-1]['content']")
    reading = Reading(variant, box, size, encoded_only, starts_thinking)
    return Score(question(puzzle, None, reading), text)
