"""What a check found out about one grid."""

import json
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native

Status: TypeAlias = Literal["pass", "fail", "malformed", "undecided"]


class Edit(NamedTuple):
    """One step of a fix: a cell such as `r4c2`, and its new digit, or `None` to clear it."""

    cell: str
    digit: int | None


class SpareClue(NamedTuple):
    """A clue that could go alone and leave one solution: its rule's name, and its cells."""

    rule: str
    cells: list[str]


class Finding:
    """One fault in a grid."""

    __slots__ = ("_fields",)

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    @property
    def code(self) -> str:
        """The kind of fault, such as `repeat` or `many-solutions`."""
        return str(self._fields["code"])

    @property
    def message(self) -> str:
        """The fault in words, which may change between releases."""
        return str(self._fields["message"])

    @property
    def cells(self) -> list[str]:
        """The cells at fault, such as `r1c3`, counted from 1 and in reading order."""
        return list(self._fields["cells"])

    @property
    def fix(self) -> list[Edit] | None:
        """Edits that, applied together, have been verified to remove the fault."""
        edits = self._fields.get("fix")
        return None if edits is None else [Edit(edit["cell"], edit["digit"]) for edit in edits]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash((self.code, self.message))

    def __repr__(self) -> str:
        return f"<Finding {self.code}: {self.message!r}>"


class _Snapshot(NamedTuple):
    """All that a native report can say, in a form that pickles."""

    status: Status
    json: str
    board: str
    text: str


class Report:
    """The verdict on one grid. It is true on a pass, and prints as the command does."""

    __slots__ = ("_source",)

    def __init__(self, source: _native.Report | _Snapshot) -> None:
        self._source = source

    @property
    def status(self) -> Status:
        """`pass`, `fail`, `malformed` or `undecided`."""
        return self._source.status

    @property
    def passed(self) -> bool:
        """Whether the claim is proved."""
        return self.status == "pass"

    @property
    def findings(self) -> list[Finding]:
        """Every fault. There is none exactly when the grid passes."""
        return [Finding(fields) for fields in self.to_dict()["findings"]]

    @property
    def solution(self) -> str | None:
        """The solution on one line, if `expect` was `unique` or `minimal` and there is just one."""
        solution: str | None = self.to_dict().get("solution")
        return solution

    @property
    def count(self) -> int | None:
        """The number of solutions that were found, if `count` was asked for."""
        count: int | None = self.to_dict().get("count")
        return count

    @property
    def count_exact(self) -> bool:
        """Whether those are all of them. It is false if the limit or the timeout stopped it."""
        return bool(self.to_dict().get("count_exact"))

    @property
    def candidates(self) -> list[str] | None:
        """Each cell's digits in some solution, row by row, if asked for and found in time."""
        candidates: list[str] | None = self.to_dict().get("candidates")
        return candidates

    @property
    def spare_clues(self) -> list[SpareClue] | None:
        """Each clue that could go alone, if they were asked for and found in time."""
        clues = self.to_dict().get("spare_clues")
        return None if clues is None else [SpareClue(it["rule"], it["cells"]) for it in clues]

    def to_dict(self) -> dict[str, Any]:
        """The object that `sudoku-check --format jsonl` prints for this grid."""
        fields: dict[str, Any] = json.loads(self._source.json)
        return fields

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._source.text

    def __repr__(self) -> str:
        faults = "".join(f": {finding.message!r}" for finding in self.findings[:1])
        return f"<Report {self.status}{faults}>"

    def _repr_html_(self) -> str:
        from ._notebook import html

        return html(self, **json.loads(self._source.board))

    def __reduce__(self) -> tuple[type["Report"], tuple[_Snapshot]]:
        source = self._source
        return Report, (_Snapshot(source.status, source.json, source.board, source.text),)
