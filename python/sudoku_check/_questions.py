"""The puzzles that replies are scored against, each read only once."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from . import _json, _native

# A trainer asks for several replies to each prompt, and verl scores them one at a time.
_REMEMBERED = 1024


class Reading(NamedTuple):
    """The options that say what a puzzle is."""

    variant: Any = None
    box: str | None = None
    size: int | None = None
    encoded_only: bool = False
    starts_thinking: bool = False


def question(
    puzzle: object, prompt: str | None, reading: Reading, may_be_key: bool = False
) -> _native.Question:
    """`puzzle` may be a prompt that holds one. `prompt` is for a puzzle that came apart from it."""
    if isinstance(reading.encoded_only, str) or isinstance(reading.starts_thinking, str):
        raise TypeError("`encoded_only` and `starts_thinking` must be True or False, not text")
    if isinstance(reading.variant, list):
        reading = reading._replace(variant=tuple(reading.variant))
    puzzle = prompt_text(puzzle)
    read = _remembered if isinstance(puzzle, str) else _read
    return read(puzzle, prompt, reading, may_be_key)


def _read(
    puzzle: object, prompt: str | None, reading: Reading, may_be_key: bool
) -> _native.Question:
    return _checker(reading).question(puzzle, prompt, bool(reading.starts_thinking), may_be_key)


_remembered = lru_cache(_REMEMBERED)(_read)


@lru_cache(_REMEMBERED)
def _checker(reading: Reading) -> _native.Checker:
    options = reading._asdict()
    del options["starts_thinking"]
    return _native.Checker(expect="solved", **options)


def is_chat(value: object) -> bool:
    """Whether a value has the shape of a message, or of a list of them."""
    if isinstance(value, str):
        return False
    is_list = isinstance(value, list | tuple) or getattr(value, "dtype", None) == "O"
    items: Any = value if is_list else [value]
    return any(isinstance(item, Mapping) for item in items)


def prompt_text(prompt: object) -> object:
    text = _native.chat_prompt(_json.text(prompt)) if is_chat(prompt) else None
    return prompt if text is None else text


def reply_text(reply: object) -> object:
    text = _native.chat_reply(_json.text(reply)) if is_chat(reply) else None
    return reply if text is None else text
