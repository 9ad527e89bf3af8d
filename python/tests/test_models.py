import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from grids import COMMAND, changed, flat, line, punched, solved
from sudoku_check import (
    check,
    check_file,
    check_many,
    compute_score,
    partial_reward,
    reward,
    score,
)

SOLUTION = solved(1)
GIVENS = punched(SOLUTION, 20)
PUZZLE, RIGHT = line(GIVENS), line(SOLUTION)
HALF = PUZZLE
for _ in range(10):
    HALF = HALF.replace(".", RIGHT[HALF.index(".")], 1)


def chat(*texts, first="user"):
    roles = ["user", "assistant"] if first == "user" else ["assistant", "tool"]
    return [{"role": roles[at % 2], "content": text} for at, text in enumerate(texts)]


def test_a_reward_is_one_for_a_right_answer_alone():
    replies = [f"<think>Hm.</think>\\boxed{{{RIGHT}}}", HALF, PUZZLE, f"<think>{RIGHT}</think>", ""]
    prompts = [f"Solve this: {PUZZLE}"] * 5
    assert reward(prompts=prompts, completions=replies, trainer_state=None) == [1, 0, 0, 0, 0]
    assert partial_reward(prompts=prompts, completions=replies) == [1, 0.5, 0, 0, 0]
    assert reward(prompts=["Solve it."], completions=[RIGHT], puzzle=[GIVENS]) == [1]
    assert score(PUZZLE, HALF).credit == 0.5


def test_prompts_and_completions_may_be_chats():
    example = solved(2)
    prompt = chat(line(punched(example, 30)), line(example), f"Now this:\n{PUZZLE}")
    completions = [chat(text, "ok", first="assistant") for text in (RIGHT, line(example))]
    assert reward(prompts=[prompt] * 2, completions=completions) == [1, 0]


@pytest.mark.parametrize(
    "reply", [None, 7, b"\xff", "\ud800", [], [{}], {"content": None}, "[" * 10**5]
)
def test_no_reply_raises(reply):
    assert reward(prompts=[PUZZLE], completions=[reply]) == [0]
    assert compute_score("sudoku", reply, PUZZLE) == 0


@pytest.mark.parametrize(
    ("prompt", "cause"),
    [
        ("Hello", "no grid"),
        (None, "empty"),
        (PUZZLE[:80], "80"),
        (f"r1c1 < r1c2\n{PUZZLE}", "r1c1 < r1c2"),
        (RIGHT, "finished"),
        (f"Solve the picture, and reply like this: {RIGHT}", "finished"),
        (f"For example, {PUZZLE} gives {RIGHT}. Now solve the picture.", "shows the solution"),
        (f"The first cell of each row must be odd.\n{PUZZLE}", "must be odd"),
    ],
)
def test_a_puzzle_that_cannot_be_judged_stops_the_run(prompt, cause):
    for function in (reward, partial_reward):
        with pytest.raises(ValueError, match=f"completion 1 cannot be judged.*{cause}"):
            function(prompts=[PUZZLE, prompt], completions=[RIGHT, RIGHT])


def test_a_prompt_that_asks_nothing_is_undecided():
    result = score(f"Solve the picture, and reply like this: {RIGHT}", RIGHT)
    assert (result.correct, result.report.status) == (False, "undecided")


EMPTY, LOW, HIGH = "." * 16, "1234341221434321", "3412123421434321"
CAGES = [{"cells": [[0, 0], [0, 1]], "sum": 7}]


@pytest.mark.parametrize(
    "row",
    [
        {"prompts": f"The cage r1c1, r1c2 adds up to 7.\n{EMPTY}"},
        {"prompts": "The cage r1c1, r1c2 adds up to 7.", "puzzle": EMPTY},
        {"prompts": [{"role": "system", "content": "Cage r1c1 r1c2, sum 7"}, *chat(EMPTY)]},
        {"puzzle": {"grid": [[0] * 4] * 4, "cages": CAGES}},
        {"puzzle": {"puzzle": EMPTY, "cages": CAGES, "solution": HIGH}},
        {"puzzle": EMPTY, "cages": CAGES},
    ],
)
def test_cages_count_wherever_they_are_given(row):
    assert reward(completions=[LOW, HIGH], **{name: [it] * 2 for name, it in row.items()}) == [0, 1]


def test_the_rules_in_a_system_message_count_in_a_file(tmp_path):
    system = {"role": "system", "content": "The cage r1c1, r1c2 adds up to 7."}
    rows = [{"messages": [system, *chat(f"Solve {EMPTY[1:]}1", it)]} for it in (LOW, HIGH)]
    (tmp_path / "chats.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert [report.passed for report in check_file(tmp_path / "chats.jsonl")] == [False, True]


def test_options_are_one_value_or_a_column():
    pairs = {"prompts": [EMPTY] * 3, "completions": [LOW] * 3}
    assert reward(**pairs, variant="diagonal") == [0, 0, 0]
    assert reward(**pairs, variant=[None, "diagonal", "classic"], id=[1, 2, 3]) == [1, 0, 1]
    wide = "123456456123234561561234345612612345"
    assert reward(["." * 36] * 2, [wide] * 2, box=["2x3", "3x2"]) == [1, 0]
    assert compute_score("", LOW, EMPTY, {"variant": "diagonal"}) == 0
    assert compute_score("", LOW, EMPTY, variant="diagonal") == 0
    with pytest.raises(ValueError, match="cannot be judged"):
        reward(**pairs, size=9)


@pytest.mark.parametrize(
    "column",
    [
        {"puzzle_type": ["diagonal"]},
        {"kind": ["x_sudoku"]},
        {"metadata": [{"variant": "diagonal"}]},
    ],
)
def test_a_variant_counts_in_any_column_that_gives_the_kind_of_puzzle(column):
    assert reward([EMPTY], [LOW], **column) == [0]
    assert reward([EMPTY], [LOW], **{key: ["easy"] for key in column}) == [1]
    assert compute_score("", LOW, EMPTY, '{"variant": "diagonal"}') == 0


def test_a_model_cannot_set_itself_another_puzzle_in_an_earlier_turn():
    other = solved(2)
    prompt = chat(PUZZLE, line(punched(other, 1)), "That is wrong. Try again.")
    assert reward([prompt] * 2, [RIGHT, line(other)]) == [1, 0]


@pytest.mark.parametrize("given", [{"encoded_only": "false"}, {"starts_thinking": "false"}])
def test_text_is_not_taken_for_true(given):
    with pytest.raises(TypeError, match="True or False"):
        reward([EMPTY], [LOW], **given)


@pytest.mark.parametrize("given", [{"varient": ["diagonal"]}, {"boxes": ["2x2"]}, {"strict": True}])
def test_an_argument_that_is_not_understood_is_refused(given):
    with pytest.raises(TypeError, match=next(iter(given))):
        reward([EMPTY], [LOW], **given)
    with pytest.raises(TypeError, match=next(iter(given))):
        compute_score("", LOW, EMPTY, **given)


def test_a_column_of_rules_that_cannot_be_read_is_refused():
    assert reward([EMPTY], [LOW], thermometers=[[]]) == [1]
    with pytest.raises(ValueError, match="thermometers"):
        reward([EMPTY], [LOW], thermometers=[[[0, 1, 2]]])


def test_thinking_that_a_template_opened_is_no_answer():
    replies = [f"Perhaps {RIGHT}, but", f"Hm.</think>{RIGHT}"]
    assert reward([f"{PUZZLE}<think>\n"] * 2, replies) == [0, 1]
    assert reward(["Solve it.\n<think>\n"] * 2, replies, puzzle=[GIVENS] * 2) == [0, 1]
    assert reward([chat(PUZZLE)] * 2, replies, starts_thinking=True) == [0, 1]


def test_a_finished_ground_truth_is_a_key():
    replies = [RIGHT, f"r1c1={RIGHT[0]}", line(solved(2)), PUZZLE, "No solution."]
    assert [compute_score("", it, RIGHT) for it in replies] == [1, 0, 0, 0, 0]
    assert [compute_score("", HIGH, LOW, it) for it in ({}, {"puzzle": EMPTY})] == [0, 1]
    batch = {"data_sources": ["a", "b"], "ground_truths": [RIGHT] * 2, "extra_infos": [{}, None]}
    assert compute_score(solution_strs=replies[:2], **batch) == [1, 0]


def test_a_batch_has_credit():
    results = check_many([PUZZLE] * 3 + ["no"], answers=[RIGHT, HALF, None, RIGHT])
    assert np.array_equal(results.credit, [1, 0.5, 0, np.nan], equal_nan=True)


def test_a_row_that_was_cut_to_a_smaller_size_is_malformed():
    results = check_many([PUZZLE, "1..4.4..2..3..2.", PUZZLE])
    assert (
        results.statuses.tolist() == [it.status for it in results] == ["pass", "malformed", "pass"]
    )


def test_verl_passes_keywords():
    arguments = {"data_source": "x", "ground_truth": PUZZLE, "extra_info": {}}
    assert compute_score(solution_str=f"```\n{RIGHT}\n```", **arguments) == 1


@pytest.mark.skipif("SUDOKU_CHECK_DATA" not in os.environ, reason="needs SUDOKU_CHECK_DATA")
@pytest.mark.parametrize("name", ["replies.jsonl", "cases/replies.jsonl"])
def test_every_listed_style_of_reply_gets_its_answer(name):
    def earned(row):
        try:
            return reward([row["puzzle"]], [row["reply"]])[0]
        except ValueError:
            return 0

    path = Path(os.environ["SUDOKU_CHECK_DATA"]) / name
    rows = [json.loads(text) for text in path.read_text().splitlines()]
    expected = [row["correct"] for row in rows]
    assert [score(row["puzzle"], row["reply"]).correct for row in rows] == expected
    assert [earned(row) for row in rows] == expected
    reports = check_file(path, answer_column="reply")
    assert [bool(report.to_dict().get("correct")) for report in reports] == expected


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_totals_give_credit_pass_at_k_and_groups(tmp_path, suffix):
    replies = {"easy": [RIGHT, HALF], "hard": [HALF, "I give up, for it is too hard."]}
    rows = [{"level": it, "prompt": chat(PUZZLE), "completions": replies[it]} for it in replies]
    path = tmp_path / f"replies.{suffix}"
    if suffix == "parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    else:
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    results = check_file(path, group_by="level")
    answers, groups = (results.to_dict()[name] for name in ("answers", "groups"))
    assert (answers["right"], answers["credit"], answers["pass_at_k"]) == (1, 0.5, 0.5)
    assert answers["accuracy_interval"][0] < 0.25 < answers["accuracy_interval"][1]
    assert {name: it["answers"]["credit"] for name, it in groups.items()} == {
        "easy": 0.75,
        "hard": 0.25,
    }
    assert "pass@2" in str(results)
    with pytest.raises(ValueError, match="no column `model`"):
        check_file(path, group_by="model")


def test_a_file_of_replies_is_read_as_replies(tmp_path):
    impossible = line(changed(GIVENS, 0, 0, 0)).replace(".", RIGHT[1], 1)
    (tmp_path / "puzzles").write_text(f"{PUZZLE}\n{impossible}\n{PUZZLE}\n")
    replies = [f"From {PUZZLE} I get\n{RIGHT}", "There is no solution.", f"<think>{RIGHT}</think>"]
    (tmp_path / "replies").write_text("".join(json.dumps({"reply": it}) + "\n" for it in replies))
    results = check_file(tmp_path / "puzzles", answers=tmp_path / "replies")
    assert [report.to_dict()["correct"] for report in results] == [True, True, False]


@pytest.mark.parametrize(("shape", "classes"), [((2, 81, 9), 9), ((2, 9, 9, 10), 10)])
def test_logits_are_read_by_their_highest(shape, classes):
    digits = np.array([flat(SOLUTION), flat(solved(2))])
    logits = (np.eye(classes)[digits + classes - 10] * 3 - 1).reshape(shape)
    with pytest.warns(UserWarning, match="highest"):
        results = check_many([PUZZLE] * 2, answers=logits)
    assert results.passed.tolist() == [True, False]


def test_predictions_from_zero_need_their_keyword():
    predictions, puzzles = np.array([SOLUTION] * 3) - 1, np.array([GIVENS] * 3)
    with pytest.raises(ValueError, match='tokens="from-zero"'):
        check_many(predictions)
    assert check_many(predictions, expect="solved", tokens="from-zero")
    assert check_many(puzzles, answers=predictions, tokens="from-zero")
    assert not check_many(predictions, expect="solved", tokens="digits")


def test_a_frame_of_81_columns_is_a_batch_and_a_file(tmp_path):
    frame = pd.DataFrame([flat(SOLUTION)] * 20 + [flat(changed(SOLUTION, SOLUTION[0][1]))])
    expected = [True] * 20 + [False]
    for each in (frame, frame.astype("Int64")):
        assert check_many(each, expect="solved").passed.tolist() == expected
    path = tmp_path / "frame"
    writers = [frame.to_csv, frame.to_parquet, frame.to_json]
    for write in [*writers, lambda it: frame.to_json(it, orient="records", lines=True)]:
        write(path)
        assert [report.passed for report in check_file(path, expect="solved")] == expected


def test_solutions_are_given_where_there_is_exactly_one():
    assert check(PUZZLE, expect="unique").solution == RIGHT
    assert check("." * 81, expect="unique").solution is None
    results = check_many([PUZZLE, "." * 81, None], expect="unique")
    assert results.solutions.tolist() == [RIGHT, None, None]


def test_a_batch_is_checked_for_duplicates(tmp_path):
    turned = line([list(row) for row in zip(*GIVENS, strict=True)])
    batch = [PUZZLE, line(punched(solved(2), 40)), turned]
    results = check_many(batch, duplicates=True)
    assert results.codes.tolist() == [(), (), ("duplicate",)]
    assert results[2].to_dict()["findings"][0]["of"]["record"] == 1
    assert check_many(batch, duplicates=True, exact=True)
    (tmp_path / "train").write_text(batch[1])
    for against in (tmp_path / "train", [str(tmp_path / "train")], batch[1:2]):
        assert check_many(batch, against=against).passed.tolist() == [True, False, True]


def test_keep_writes_arrays_and_parquet(tmp_path):
    grids = np.array([SOLUTION, changed(SOLUTION, SOLUTION[0][1]), solved(2)], np.int16)
    table = pa.table({"grid": grids.tolist(), "by": ["a", "b", None], "seen": [True, False, True]})
    np.save(tmp_path / "grids.npy", grids)
    pq.write_table(table, tmp_path / "grids.parquet", row_group_size=2)

    def kept(which, name):
        command = [COMMAND, "--keep", which, tmp_path / name]
        return io.BytesIO(subprocess.run(command, capture_output=True).stdout)

    assert np.array_equal(np.load(kept("passing", "grids.npy")), grids[[0, 2]])
    assert pq.read_table(kept("passing", "grids.parquet")) == table.take([0, 2])
    assert pq.read_table(kept("failing", "grids.parquet")) == table.take([1])


def test_messages_name_keywords():
    text = str(check([[0] * 7] * 7))
    assert 'variant="latin"' in text
    assert "--variant" not in text


@pytest.mark.filterwarnings("ignore:each cell is read")
@pytest.mark.parametrize("dtype", ["f2", "f4", ">f8", "i8", "?", np.longdouble])
def test_logits_are_read_as_a_file_of_them_is(dtype):
    last = np.eye(9)[np.array([SOLUTION]) - 1].astype(dtype)
    first = np.moveaxis(last, -1, 1)
    assert check_many(last, expect="solved", tokens="from-zero")
    assert check_many(first, expect="solved", class_axis="first")
    with pytest.raises(ValueError, match='class_axis="first"'):
        check_many(first)


def test_a_chat_in_parquet_gives_the_records_of_json_lines(tmp_path):
    said = [PUZZLE, RIGHT[::-1], f"Try again: {PUZZLE}", RIGHT]
    roles = ["user", "assistant"] * 2
    chat = {"messages": [{"role": r, "content": it} for r, it in zip(roles, said, strict=True)]}
    (tmp_path / "a.jsonl").write_text(json.dumps(chat) + "\n")
    pq.write_table(pa.Table.from_pylist([chat]), tmp_path / "a.parquet")
    for name in ["a.jsonl", "a.parquet"]:
        assert [report.status for report in check_file(tmp_path / name)] == ["fail", "pass"]


def test_keep_holds_on_to_the_ids_that_pandas_stores_as_a_range(tmp_path):
    frame = pd.DataFrame({"grid": ["1" * 81, RIGHT, RIGHT]}, pd.RangeIndex(100, 103, name="id"))
    frame.to_parquet(tmp_path / "a.parquet")
    arguments = [COMMAND, "--keep=passing", tmp_path / "a.parquet"]
    kept = subprocess.run(arguments, capture_output=True).stdout
    assert pd.read_parquet(io.BytesIO(kept)).index.to_frame()["id"].tolist() == [101, 102]
