import json
import pickle
import subprocess
import threading

import pytest

from grids import COMMAND
from sudoku_check import examine, is_solved, is_valid
from validators import (
    RIGHT,
    RIGHT_IN_ITS_OWN_WAY,
    WRONG,
    Solution,
    columns,
    made_of,
    rows,
    trusts_the_shape,
    with_strings,
)


@pytest.mark.parametrize(("validator", "options"), RIGHT)
def test_a_right_validator_passes(validator, options):
    result = examine(validator, **options)
    assert result, str(result)
    assert (result.mistakes, result.wrong) == ([], 0)


@pytest.mark.parametrize(("name", "validator", "options"), WRONG)
def test_a_wrong_validator_is_caught_and_its_mistake_named(name, validator, options):
    result = examine(validator, **options)
    assert not result
    assert [mistake.name for mistake in result.mistakes] == [name], str(result)
    ours = is_valid if result.expect == "consistent" else is_solved
    assert ours(result.mistakes[0].grid) == result.mistakes[0].expected


@pytest.mark.parametrize(("validator", "expect", "cells"), RIGHT_IN_ITS_OWN_WAY)
def test_the_exam_finds_out_how_a_validator_is_called_and_answers(validator, expect, cells):
    result = examine(validator)
    assert result, str(result)
    assert (result.expect, result.cells) == (expect, cells)
    assert examine(validator, expect, cells, shapes=False)


def test_what_is_taken_for_granted_is_said_apart_with_the_exact_call():
    result = examine(Solution)
    assert [it.name for it in result.assumptions] == ["range-unchecked", "shape-unchecked"]
    call = 'examine(Solution.isValidSudoku, expect="consistent", cells="strings", shapes=False)'
    assert result.call == call
    assert str(result).startswith("The validator was right")
    assert call in str(result)


def test_a_validator_for_another_exercise_fails_and_is_told_so_first():
    result = examine(with_strings, expect="solved")
    assert [mistake.name for mistake in result.mistakes] == ["blanks-accepted"]
    assert str(result).startswith("The validator is right for the exercise in which blanks are")
    assert 'examine(with_strings, expect="consistent"' in str(result)


def test_a_name_that_states_the_exercise_is_believed():
    def is_solved(grid):
        return is_valid(grid)

    class Solution:
        def isValidSudoku(self, board):
            return trusts_the_shape([[int(it.replace(".", "0")) for it in row] for row in board])

    assert [mistake.name for mistake in examine(is_solved).mistakes] == ["blanks-accepted"]
    assert [mistake.name for mistake in examine(Solution).mistakes] == ["blanks-rejected"]


def test_an_exception_shows_its_line_in_the_form_that_the_validator_wants():
    def overruns(board):
        return all(board[0][at].isdigit() for at in range(10))

    (mistake,) = examine(overruns).mistakes
    assert "IndexError" in mistake.message
    assert "return all(board[0][at].isdigit()" in mistake.message


def test_an_endless_loop_ends_with_its_grid():
    def spins(grid):
        while grid[0] == [5] * 9:
            pass
        return is_solved(grid)

    threads = threading.active_count()
    (mistake,) = examine(spins, timeout=1).mistakes
    assert (mistake.name, mistake.grid) == ("never-ends", [[5] * 9] * 9)
    assert "in spins" in mistake.message
    assert threading.active_count() == threads


def test_the_diagnosis_shows_the_grid_and_says_why(capsys):
    def talkative(grid):
        print("checking")
        return made_of(rows, columns)(grid)

    result = examine(talkative)
    assert "should return False, because" in str(result)
    assert f"{result.mistakes[0].grid[0]}," in str(result)
    assert capsys.readouterr().out == ""
    assert pickle.loads(pickle.dumps(result)) == result


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="without calling"):
        examine(True)
    with pytest.raises(ValueError, match="`expect`"):
        examine(is_solved, expect="unique")
    with pytest.raises(ValueError, match="`cells`"):
        examine(is_solved, cells="words")
    with pytest.raises(TypeError, match="whole grid"):
        examine(lambda grid, row, column, digit: True)


@pytest.mark.parametrize(("expect", "ours"), [("solved", is_solved), ("consistent", is_valid)])
def test_the_command_prints_the_same_cases(expect, ours):
    printed = subprocess.check_output([COMMAND, "--cases", "--expect", expect], text=True)
    cases, seen = [json.loads(line) for line in printed.splitlines()], []
    assert examine(lambda grid: seen.append(grid) or ours(grid), expect)
    assert [case["grid"] for case in cases] == seen[: len(cases)]
    assert all(case["valid"] == ours(case["grid"]) and case["why"] for case in cases)
