"""The types of keyword options. `_native.Checker` takes them as they are."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

Expect: TypeAlias = Literal["consistent", "solved", "solvable", "unique", "minimal"]
Variant: TypeAlias = str | Sequence[str] | None
Tokens: TypeAlias = Literal["hrm", "from-zero", "digits"] | None
ClassAxis: TypeAlias = Literal["first", "last"] | None
Export: TypeAlias = Literal["line", "toml", "fpuzzles", "sudokupad", "iss"]
# The keywords of a checker, kept in its place wherever something must pickle.
Options: TypeAlias = dict[str, Any]
