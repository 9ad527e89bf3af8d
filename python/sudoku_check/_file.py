"""Checking anything that the command reads."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypeGuard

from ._native import Checker
from ._options import ClassAxis, Expect, Options, Tokens, Variant
from ._report import Report

Path: TypeAlias = str | os.PathLike[str]


class FileResults:
    """The totals over a file. It is true if every record passed, and prints as the command does.

    Looping over it reads the file again, and gives the report on each record in turn.
    """

    __slots__ = ("_failures", "_json", "_options", "_path", "_text")

    def __init__(self, path: str, options: Options, max_shown: int) -> None:
        self._path, self._options = path, options
        self._text, self._json, failures = Checker(**options).summarise(path, max_shown)
        self._failures = [Report(failure) for failure in failures]

    @property
    def failures(self) -> list[Report]:
        """The reports on the first `max_shown` records that did not pass."""
        return list(self._failures)

    def to_dict(self) -> dict[str, Any]:
        """The object that `sudoku-check --format summary` prints."""
        totals: dict[str, Any] = json.loads(self._json)
        return totals

    def __bool__(self) -> bool:
        return bool(self.to_dict()["pass"] == len(self))

    def __len__(self) -> int:
        return int(self.to_dict()["records"])

    def __iter__(self) -> Iterator[Report]:
        reports, count = Checker(**self._options).reports(self._path), 0
        try:
            while (report := reports.take()) is not None:
                count += 1
                yield Report(report)
        finally:
            reports.close()
        if count != len(self):
            raise ValueError(f"the input has changed: it had {len(self)} records, now {count}")

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<FileResults {self._json}>"


def check_file(
    path: Path,
    *,
    expect: Expect = "consistent",
    answers: Path | None = None,
    partial: bool = False,
    variant: Variant = None,
    encoded_only: bool = False,
    duplicates: bool = False,
    against: Path | Iterable[Path] | None = None,
    exact: bool = False,
    puzzle_column: str | None = None,
    answer_column: str | None = None,
    regions_column: str | None = None,
    input_format: Literal["lines", "blocks", "csv", "json", "jsonl"] | None = None,
    size: int | None = None,
    box: str | None = None,
    symbols: str | None = None,
    tokens: Tokens = None,
    class_axis: ClassAxis = None,
    timeout: float | None = 10,
    threads: int | None = None,
    max_shown: int = 20,
    strict: bool = False,
    records: int | None = None,
    pictures: bool = False,
    cell: Mapping[str, int | str | None] | None = None,
    record: int | None = None,
    pages: str | None = None,
    group_by: str | None = None,
    count: bool = False,
    count_limit: int | None = None,
    candidates: bool = False,
    spare_clues: bool = False,
    exclude: str | Sequence[str] | None = None,
    no_ignore: bool = False,
    show_skipped: bool = False,
) -> FileResults:
    """Checks every record of a file or folder, in any format that the command reads.

    The options are the command's flags. A path that does not exist is an `OSError`. Anything else
    for which the command would exit with 2, such as a file with no grid, is a `ValueError`.
    `cell={"r4c7": 8, "r1c1": None}` corrects what was read from a picture, and `"+8"` is a
    player's digit. `pages="3-40,45"` reads only those pages of a PDF.
    """
    if exact and not duplicates and against is None:
        raise ValueError("`exact` needs `duplicates` or `against`")
    options: Options = {
        "expect": expect,
        "answers": None if answers is None else _existing(answers),
        "partial": partial,
        "variant": variant,
        "encoded_only": encoded_only,
        "duplicates": duplicates,
        "against": None if against is None else all_existing(against),
        "exact": exact,
        "puzzle_column": puzzle_column,
        "answer_column": answer_column,
        "regions_column": regions_column,
        "input_format": input_format,
        "size": size,
        "box": box,
        "symbols": symbols,
        "tokens": tokens,
        "class_axis": class_axis,
        "timeout": timeout,
        "threads": threads,
        "strict": strict,
        "records": records,
        "pictures": pictures,
        "cell": [f"{name}={digit or 0}" for name, digit in (cell or {}).items()],
        "record": record,
        "pages": pages,
        "group_by": group_by,
        "count": count,
        "count_limit": count_limit,
        "candidates": candidates,
        "spare_clues": spare_clues,
        "exclude": exclude,
        "no_ignore": no_ignore,
        "show_skipped": show_skipped,
    }
    return FileResults(_existing(path), options, 20 if max_shown is None else max_shown)


def names_files(value: object) -> TypeGuard[Path | list[Path]]:
    """Whether a value is a path or a list of them, rather than a batch of grids."""
    if isinstance(value, list | tuple):
        return all(
            isinstance(it, os.PathLike) or (isinstance(it, str) and os.path.exists(it))
            for it in value
        )
    return isinstance(value, str | os.PathLike)


def all_existing(against: Path | Iterable[Path]) -> list[str]:
    paths = [against] if isinstance(against, str | os.PathLike) else list(against)
    if not paths:
        # As from a glob that matched nothing, which must not pass for a clean comparison.
        raise ValueError("`against` names no file")
    return [_existing(path) for path in paths]


def _existing(path: Path) -> str:
    """A name that can only be taken for a file, never for standard input."""
    name = os.fsdecode(path)
    os.stat(name)
    return os.path.join(os.curdir, name) if name == "-" else name
