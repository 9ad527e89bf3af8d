"""Rewards for training a model, in the forms that TRL and verl call."""

import difflib
import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from . import _json, _native
from ._questions import Reading, prompt_text, question, reply_text

# What the trainers pass to every reward, and none of ours needs.
_TRL_ARGUMENTS = {"trainer_state", "completion_ids", "log_extra", "log_metric", "environments"}
_VERL_ARGUMENTS = {
    "concurrent_semaphore",
    "memory_limit_mb",
    "reward_model_tokenizer",
    "reward_router_address",
    "sandbox_fusion_url",
}
_RULE_COLUMNS = {"rules", "constraints", "regions", "visual_elements"}
_NO_VARIANT = ("", "classic", "standard", "none")
# Columns that a data set may use for anything, and that count only where they name a variant.
_KIND_COLUMN = re.compile(r"(.*_)?(type|kind)|variant_name|metadata|extra_info")
# How like one of our names a column's must be, to be taken for a slip of the pen.
_LIKENESS = 0.85


def reward(
    prompts: Sequence[object] | None = None, completions: Sequence[object] = (), **columns: Any
) -> list[float]:
    """1.0 for each completion that solves its puzzle, and 0.0 for any other.

    Give it to TRL's `GRPOTrainer` as `reward_funcs`. The puzzle is the `puzzle` column if the data
    set has one, and otherwise is found in the prompt. Prompts and completions are text or chats.
    `variant`, `box`, `size`, `encoded_only` and `starts_thinking` are each one value, or a column.
    A puzzle that cannot be judged is a `ValueError`.
    """
    return _rewards(prompts, completions, columns, is_partial=False)


def partial_reward(
    prompts: Sequence[object] | None = None, completions: Sequence[object] = (), **columns: Any
) -> list[float]:
    """Like `reward`, but a wrong answer earns the share of the blanks that it filled rightly."""
    return _rewards(prompts, completions, columns, is_partial=True)


def compute_score(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: object = None,
    extra_info: object = None,
    **settings: Any,
) -> Any:
    """1.0 if a reply is right, and 0.0 if not, as verl calls it.

    `ground_truth` is the puzzle or, if it is finished, the one right grid. A `puzzle` in
    `extra_info` is used in its place. The options are those of `reward`, given here or in
    `extra_info`. Given verl's `solution_strs` and `ground_truths`, it returns a list.
    """
    if "solution_strs" in settings:
        replies, truths = settings.pop("solution_strs"), settings.pop("ground_truths")
        settings.pop("data_sources", None)
        extras = settings.pop("extra_infos", None)
        rows = zip(
            replies, truths, [None] * len(replies) if extras is None else extras, strict=True
        )
        return [compute_score(None, *row, **settings) for row in rows]
    for name in settings.keys() - Reading._fields - _VERL_ARGUMENTS:
        raise TypeError(f"compute_score has no option `{name}`")
    extra = extra_info or {}
    if isinstance(extra, str):
        extra = json.loads(extra) or {}
    if not isinstance(extra, Mapping):
        raise TypeError("`extra_info` must be a dict, or one as JSON")
    row = {name: value for name, value in extra.items() if _is_ours(name)} | settings
    if row.get("puzzle") is None:
        row["puzzle"] = ground_truth
    prompt = extra.get("prompt", extra.get("question"))
    return _question(prompt, row, "the puzzle", may_be_key=True).reward(
        reply_text(solution_str), False
    )


def _rewards(
    prompts: Sequence[object] | None,
    completions: Sequence[object],
    arguments: dict[str, Any],
    is_partial: bool,
) -> list[float]:
    count = len(completions)
    has_puzzles = arguments.get("puzzle") is not None
    if prompts is None and has_puzzles:
        prompts = [None] * count
    if isinstance(completions, str) or prompts is None or len(prompts) != count:
        raise ValueError("give a list of completions, and a prompt or a `puzzle` for each")
    columns = _columns(arguments, count)
    rewards = []
    for at, (prompt, completion) in enumerate(zip(prompts, completions, strict=True)):
        row = {name: column[at] for name, column in columns.items()}
        asked = _question(prompt, row, f"the puzzle of completion {at}")
        rewards.append(asked.reward(reply_text(completion), is_partial))
    return rewards


def _columns(arguments: dict[str, Any], count: int) -> dict[str, list[Any]]:
    """A value for each completion, from each argument that bears on the puzzle."""
    columns = {}
    for name, value in arguments.items():
        is_column = not isinstance(value, str | Mapping) and hasattr(value, "__len__")
        if is_column and len(value) == count:
            if _is_ours(name):
                columns[name] = list(value)
        elif name in Reading._fields and (not is_column or name == "variant"):
            columns[name] = [value] * count
        elif _is_ours(name) and value is not None:
            raise ValueError(f"`{name}` must be a list with a value for each completion")
        elif name not in _TRL_ARGUMENTS and value is not None:
            raise TypeError(f"`{name}` is neither an option nor a column of the data set")
    return columns


@lru_cache
def _is_ours(name: str) -> bool:
    """Whether a column bears on the puzzle. A data set has any number of others."""
    ours = ["puzzle", *Reading._fields]
    if name in ours or name in _RULE_COLUMNS or _native.names_a_rule(name):
        return True
    if _KIND_COLUMN.fullmatch(name):
        return True
    for meant in difflib.get_close_matches(name.removesuffix("es"), ours, 1, _LIKENESS):
        raise TypeError(f"there is no option `{name}`; did you mean `{meant}`?")
    return False


def _question(
    prompt: object, row: dict[str, Any], place: str, may_be_key: bool = False
) -> _native.Question:
    puzzle, prompt = row.pop("puzzle", None), prompt_text(prompt)
    if puzzle is None and not isinstance(prompt, str):
        puzzle = prompt
    options = {name: row.pop(name) for name in Reading._fields if name in row}
    if isinstance(options.get("variant"), str) and options["variant"].lower() in _NO_VARIANT:
        del options["variant"]
    # A column of rules is read as if the prompt had said it.
    stated = [_stated(name, value) for name, value in row.items() if name not in _VERL_ARGUMENTS]
    words = "\n".join(filter(None, [*stated, prompt if isinstance(prompt, str) else ""]))
    puzzle, apart = (words, None) if puzzle is None else (puzzle, words or None)
    asked = question(puzzle, apart, Reading(**options), may_be_key)
    if (cause := asked.refusal) is not None:
        raise ValueError(f"{place} cannot be judged: {cause}")
    return asked


def _stated(name: str, value: object) -> str:
    if _KIND_COLUMN.fullmatch(name) and not _native.names_a_rule(name):
        kinds = value.items() if isinstance(value, Mapping) else [(name, value)]
        names = [it for key, it in kinds if key == "variant" or _KIND_COLUMN.fullmatch(str(key))]
        rules = [it for it in names if isinstance(it, str) and _native.names_a_rule(it)]
        return "\n".join(f"{rule.replace('_', ' ')} Sudoku." for rule in rules)
    text = value if isinstance(value, str) else _json.text(value)
    if text in ("", "null", "false", "0", "NaN", "[]", "{}"):
        return ""
    return text if name in ("rules", "visual_elements") else f"{name}:\n{text}"
