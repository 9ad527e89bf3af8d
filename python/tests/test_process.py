"""Signals, pipes and exit codes."""

import os
import signal
import subprocess
import sys

import pytest

import sudoku_check
from grids import COMMAND, PUZZLE, SOLVED, line, run

# Only a guard against hanging: work that is not interrupted would take far longer.
PATIENCE = 120


def test_the_command_has_the_exit_codes_of_the_binary():
    assert run(input=line(SOLVED)).returncode == 0
    assert run("--expect=solved", line(PUZZLE)).returncode == 1
    assert run("--no-such-flag").returncode == 2
    assert run("--version").stdout == f"sudoku-check {sudoku_check.__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_the_command_takes_a_name_that_is_not_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"\xff.txt")
    path.write_text(line(SOLVED))
    assert run(path).returncode == 0


def test_a_closed_pipe_ends_the_command_quietly_and_keeps_a_failure(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{line(PUZZLE)}\n" * 20_000)
    arguments = [COMMAND, "--expect=solved", "--format=jsonl", path]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 1)


def test_ctrl_c_kills_the_command_while_it_waits_for_input(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    # Opening the pipe waits until the command has opened it too.
    with (
        subprocess.Popen(
            [COMMAND, pipe],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as child,
        pipe.open("w"),
    ):
        child.send_signal(signal.SIGINT)
        assert (child.wait(PATIENCE), child.stderr.read()) == (-signal.SIGINT, b"")


INTERRUPTED = """
import os, signal, sys, threading
import numpy as np
from sudoku_check import *

signal.signal(signal.SIGINT, signal.default_int_handler)
empty = np.zeros((1_000_000, 25, 25), np.uint8)
check_many(empty[:1])
# The timer can only fire if the GIL is released.
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped", check_many(empty[:1]).passed)
"""


@pytest.mark.parametrize(
    "call",
    [
        "check_many(empty, expect='unique', timeout=None)",
        "check_many(empty, expect='unique', timeout=None, variant='diagonal')",
        "check(empty[0], expect='unique', timeout=None, variant='anti-knight,windoku,diagonal')",
        "check_file(sys.argv[1])",
    ],
)
def test_ctrl_c_stops_a_check_and_leaves_the_package_working(call, tmp_path):
    os.mkfifo(silent := tmp_path / "pipe")
    script = [sys.executable, "-c", INTERRUPTED.format(call=call), silent]
    done = subprocess.run(script, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("stopped [ True]\n", "")
