"""Keyword options, which become the command's flags so that both read them alike."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from . import _native

Expect: TypeAlias = Literal["consistent", "solved", "solvable", "unique", "minimal"]
Variant: TypeAlias = str | Sequence[str] | None
Arguments: TypeAlias = tuple[str, ...]


def arguments(*, expect: Expect, timeout: float | None, **options: object) -> Arguments:
    """The flags for some keywords. `None` and `False` leave a flag out, and a list repeats it."""
    flags = [f"--expect={expect}", f"--timeout={0 if timeout is None else timeout}"]
    for keyword, value in options.items():
        if value is None or value is False:
            continue
        flag = "--" + keyword.replace("_", "-")
        if value is True:
            flags.append(flag)
        elif isinstance(value, list | tuple):
            flags.extend(f"{flag}={each}" for each in value)
        else:
            flags.append(f"{flag}={value}")
    return tuple(flags)


@lru_cache(maxsize=64)
def parsed(flags: Arguments) -> _native.Options:
    return _native.Options(flags)
