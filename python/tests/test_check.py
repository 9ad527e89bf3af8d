"""`check`, its report, and `score`."""

import doctest
import pickle
from xml.etree import ElementTree

import pytest

import sudoku_check
from grids import PUZZLE, ROOT, SOLVED, changed, codes, jsonl, line, punched, run, solved
from sudoku_check import check, score

TYPO = changed(SOLVED, SOLVED[0][1])
BLOCK = "\n".join(" ".join(map(str, row)) for row in SOLVED)


def test_the_example_in_the_docstring_holds():
    assert doctest.testmod(sudoku_check) == (0, 2)


def test_a_report_is_true_only_on_a_pass():
    assert check(PUZZLE)
    assert check(PUZZLE).findings == []
    assert not check(PUZZLE, expect="solved")
    assert (check(PUZZLE).status, check(TYPO).status) == ("pass", "fail")


def test_a_typo_comes_with_its_cells_and_its_fix():
    finding = check(TYPO, expect="solved").findings[0]
    assert (finding.code, finding.cells) == ("repeat", ["r1c1", "r1c2"])
    assert finding.message == f"{SOLVED[0][1]} is twice in row 1"
    assert finding.fix == [("r1c1", SOLVED[0][0])]


def test_the_fix_for_several_solutions_leaves_one():
    grid = punched(SOLVED, 70)
    (finding,) = check(grid, expect="unique").findings
    assert finding.code == "many-solutions"
    for edit in finding.fix:
        grid[int(edit.cell[1]) - 1][int(edit.cell[3]) - 1] = edit.digit
    assert check(grid, expect="unique")


@pytest.mark.parametrize("grid", [TYPO, PUZZLE, punched(SOLVED, 70), changed(SOLVED, 42)])
def test_a_report_is_the_commands_as_text_and_as_data(grid):
    text, report = str(grid), check(str(grid), expect="unique")
    printed = run("--expect=unique", text).stdout.replace("<argument>", "<text>")
    assert printed.startswith(f"{report}\n")
    assert "one solution" in str(report)
    (fields,) = jsonl("--expect=unique", text)
    assert report.to_dict() == {**fields, "file": "<text>"}
    assert check(grid, expect="unique").to_dict() == {**fields, "file": None, "line": None}


def test_an_answer_must_be_full_and_keep_the_givens():
    assert check(PUZZLE, answer=SOLVED)
    assert check(line(PUZZLE), answer=SOLVED)
    assert codes(check(PUZZLE, answer=solved(1))) == {"changed-given"}
    assert codes(check(PUZZLE, answer=PUZZLE)) == {"blank"}
    assert check(PUZZLE, answer=PUZZLE, partial=True)
    for not_an_answer in (None, [], "", SOLVED[:8], solved(0, (2, 2)), 0):
        assert codes(check(PUZZLE, answer=not_an_answer)) == {"no-answer"}


def test_options_set_the_rules():
    tall = solved(0, (3, 2))
    assert (bool(check(tall)), bool(check(tall, box="3x2"))) == (False, True)
    corners = changed(changed([[0] * 9] * 9, 5), 5, 8, 8)
    assert check(corners)
    assert not check(corners, variant="diagonal")
    assert not check(corners, variant=["anti-king", "diagonal"])
    assert check(solved(0, (2, 2)), size=9).status == "malformed"


@pytest.mark.parametrize("name", ["killer-link.txt", "killer.toml"])
def test_text_may_be_a_variant(name):
    puzzle = (ROOT / "examples" / name).read_text()
    fields = check(puzzle, expect="unique").to_dict()
    assert "killer-cage" in fields["rules"]
    assert score(puzzle, fields["solution"]).correct
    relabelled = fields["solution"].translate(str.maketrans("12", "21"))
    assert codes(score(puzzle, relabelled).report) == {"broken-rule"}


def test_running_out_of_time_is_undecided():
    report = check([[0] * 25] * 25, expect="unique", timeout=1e-9)
    assert (report.status, bool(report)) == ("undecided", False)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ({"expect": "right"}, "`expect`.*consistent, solved"),
        ({"expect": None}, "`expect`"),
        ({"variant": "knight"}, "anti-knight"),
        ({"timeout": -1}, "seconds"),
        ({"box": "1x9"}, "rows by columns"),
        ({"box": "2x3", "size": 9}, "must agree"),
    ],
)
def test_a_bad_option_is_an_error_that_says_what_would_do(option, words):
    with pytest.raises(ValueError, match=words) as raised:
        check(SOLVED, **option)
    assert "--" not in str(raised.value)


def test_a_notebook_gets_the_board_with_the_faults_marked():
    cells = list(ElementTree.fromstring(check(TYPO)._repr_html_()).iter("td"))
    assert "".join(cell.text for cell in cells) == line(TYPO)
    marked = {cell.get("title") for cell in cells if "background" in cell.get("style")}
    assert marked == {cell for finding in check(TYPO).findings for cell in finding.cells}
    walls = ["border-right:2px" in cell.get("style") for cell in cells[:9]]
    assert walls == [False, False, True] * 3


def test_a_notebook_says_whose_fault_it_is_and_gives_one_fix_once():
    page = check(PUZZLE, answer=TYPO)._repr_html_()
    assert "repeat: in the answer, " in page
    assert page.count(f"changing r1c1 to {SOLVED[0][0]}") == 1


@pytest.mark.parametrize(
    "grid",
    [
        changed(SOLVED, "<img src=x>"),
        (ROOT / "examples" / "killer.toml").read_text().replace('"Killer"', '"<img src=x>"'),
    ],
    ids=["cell", "title"],
)
def test_markup_in_a_grid_stays_text_in_a_notebook(grid):
    page = ElementTree.fromstring(check(grid)._repr_html_())
    assert "<img src=x>" in "".join(page.itertext())
    assert not list(page.iter("img"))


def test_reports_and_scores_cross_between_processes():
    report = check(TYPO)
    copy = pickle.loads(pickle.dumps(report))
    assert (str(copy), copy.to_dict(), bool(copy)) == (str(report), report.to_dict(), False)
    assert (copy.findings, copy._repr_html_()) == (report.findings, report._repr_html_())
    assert pickle.loads(pickle.dumps(report.findings)) == report.findings
    assert pickle.loads(pickle.dumps(score(PUZZLE, BLOCK))).grid == line(SOLVED)


@pytest.mark.parametrize(
    "reply",
    [
        line(SOLVED),
        f"{BLOCK}\n",
        f"Here it is:\n```\n{BLOCK}\n```\nI hope that helps.",
        f"The answer is {SOLVED}.",
        f"First try: {line(TYPO)}\n<answer>{BLOCK}</answer>\nNot {line(TYPO)}",
    ],
)
def test_a_right_answer_is_correct_however_it_is_laid_out(reply):
    result = score(PUZZLE, reply)
    assert (result.correct, bool(result), result.grid) == (True, True, line(SOLVED))
    assert result.report.passed


def test_any_of_several_solutions_is_correct():
    assert all(score([[0] * 9] * 9, line(solved(seed))).correct for seed in range(3))


def test_several_grids_buy_one_try():
    result = score(PUZZLE, f"{line(SOLVED)}\nor\n{line(TYPO)}")
    assert (result.correct, bool(result), result.grid) == (False, False, line(TYPO))


@pytest.mark.parametrize("reply", [None, "", "I give up.", f"{BLOCK}\n<answer>?</answer>"])
def test_a_reply_without_a_grid_is_no_answer(reply):
    result = score(PUZZLE, reply)
    assert (result.correct, result.grid, codes(result.report)) == (False, None, {"no-answer"})


def test_chat_messages_are_an_error_and_not_a_wrong_answer():
    message = {"role": "assistant", "content": BLOCK}
    for reply in (message, [message]):
        with pytest.raises(TypeError, match="text of the reply"):
            score(PUZZLE, reply)


def test_the_puzzle_may_be_a_prompt_with_a_solved_example():
    prompt = f"A finished grid looks like\n{line(solved(1))}\nNow solve\n{line(PUZZLE)}\n"
    assert score(prompt, BLOCK).correct
    assert not score(prompt, line(solved(1))).correct


def test_no_answer_to_a_malformed_puzzle_is_correct():
    result = score(line(PUZZLE)[:80], BLOCK)
    assert (result.correct, result.report.status) == (False, "malformed")
