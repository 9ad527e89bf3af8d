"""Times `is_solved`, `check_many` and `reward` beside baselines. Install a release build first."""

import argparse
import re
import time
import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import sudoku_check

DIGITS = set(range(1, 10))
ALL_BITS = 0b11_1111_1110


def solved_grids(count: int) -> NDArray[np.uint8]:
    """Finished grids with their digits relabelled and their rows and columns moved."""
    rng = np.random.default_rng(1)

    def orders(*shape: int) -> NDArray[np.uint8]:
        return rng.permuted(np.broadcast_to(np.arange(shape[-1], dtype=np.uint8), shape), axis=-1)

    def lines() -> NDArray[np.uint8]:
        return (3 * orders(count, 3)[:, :, None] + orders(count, 3, 3)).reshape(count, 9)

    rows, columns = lines()[:, :, None], lines()[:, None, :]
    pattern = ((rows % 3 * 3 + rows // 3 + columns) % 9).reshape(count, 81)
    grids = np.take_along_axis(orders(count, 9) + 1, pattern, axis=1)
    return np.ascontiguousarray(grids).reshape(count, 9, 9)


def with_sets(grid: list[list[int]]) -> bool:
    """The usual answer to the interview question: a set for each row, column and box."""
    return (
        all(set(row) == DIGITS for row in grid)
        and all(set(column) == DIGITS for column in zip(*grid, strict=True))
        and all(
            {cell for row in grid[top : top + 3] for cell in row[left : left + 3]} == DIGITS
            for top in (0, 3, 6)
            for left in (0, 3, 6)
        )
    )


def with_numpy(grids: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """A bit for each digit, joined over each unit, on the whole array as it lies."""
    bits = np.uint16(1) << grids
    rows = np.bitwise_or.reduce(bits, axis=2)
    columns = np.bitwise_or.reduce(bits, axis=1)
    bands = np.bitwise_or.reduce(bits.reshape(-1, 3, 3, 9), axis=2)
    boxes = (bands[:, :, 0::3] | bands[:, :, 1::3] | bands[:, :, 2::3]).reshape(-1, 9)
    return np.asarray(np.bitwise_and.reduce(rows & columns & boxes, axis=1) == ALL_BITS)


def with_tuned_numpy(grids: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """The same bits in blocks that stay in the cache, turned so that each step is a long run."""
    block, passed = 4096, np.empty(len(grids), bool)
    for start in range(0, len(grids), block):
        cells = np.ascontiguousarray(grids[start : start + block].reshape(-1, 81).T)
        bits = (np.uint16(1) << cells).reshape(9, 9, -1)
        rows = np.bitwise_or.reduce(bits, axis=1)
        columns = np.bitwise_or.reduce(bits, axis=0)
        boxes = np.bitwise_or.reduce(bits.reshape(3, 3, 3, 3, -1), axis=(1, 3)).reshape(9, -1)
        passed[start : start + block] = np.bitwise_and.reduce(rows & columns & boxes) == ALL_BITS
    return passed


def compare(title: str, count: int, rounds: int, ways: dict[str, Callable[[], object]]) -> None:
    """Prints each way's best time, as a multiple of the first's. They must agree."""
    best = dict.fromkeys(ways, float("inf"))
    for _ in range(rounds):
        answers = []
        for name, way in ways.items():
            start = time.perf_counter()
            answers.append(way())
            best[name] = min(best[name], time.perf_counter() - start)
        if not all(np.array_equal(np.asarray(answers[0]), np.asarray(it)) for it in answers):
            raise SystemExit(f"{title}: the answers differ")
    print(title)
    ours = next(iter(best.values()))
    for name, seconds in best.items():
        print(f"  {name:<14}{seconds / count * 1e9:10.1f} ns a grid{seconds / ours:8.1f}x")


def rewards(
    grids: NDArray[np.uint8], rounds: int, fault: str, spoil: Callable[[list[str]], list[str]]
) -> None:
    """Replies of 4 kB that think aloud, quote rows and then answer. A third of them are wrong."""
    prompts, replies = [], []
    for index, grid in enumerate(grids.tolist()):
        rows = [" ".join(map(str, row)) for row in grid]
        givens = "".join(str(cell) if at % 3 else "." for at, cell in enumerate(np.ravel(grid)))
        thought = "".join(
            f"Row {at + 1} is {row}, so r{at + 1}c1 is {row[0]}. " for at, row in enumerate(rows)
        )
        answer = "\n".join(rows if index % 3 else spoil(rows))
        text = (thought * 10)[:3800]
        prompts.append(f"Solve this Sudoku, and give its rows.\n{givens}")
        replies.append(
            f"<think>{text}</think><answer>{answer}</answer>"
            if index % 2
            else f"{text}\n\n{answer}"
        )
    expected = [float(index % 3 > 0) for index in range(len(replies))]
    numbers = re.compile(r"\d")
    ours = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        scores = sudoku_check.reward(prompts=prompts, completions=replies)
        ours = min(ours, time.perf_counter() - start)
        if scores != expected:
            raise SystemExit("rewards: the answers differ")
    singly = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        verdicts = [
            sudoku_check.score(*pair).correct for pair in zip(prompts, replies, strict=True)
        ]
        singly = min(singly, time.perf_counter() - start)
        if verdicts != expected:
            raise SystemExit("score: the answers differ")
    start = time.perf_counter()
    for reply in replies:
        numbers.findall(reply)
    baseline = time.perf_counter() - start
    print(f"{len(replies):,} replies of 4 kB, each with its own prompt, a third with {fault}")
    print(f"  reward        {len(replies) / ours:10,.0f} a second")
    print(f"  score(...).correct takes {singly / ours:.1f}x as long")
    print(f"  only finding their digits with `re` takes {baseline / ours:.1f}x as long")


def as_programs_give_them(grids: NDArray[np.uint8], rounds: int) -> None:
    """Text and logits, beside turning them into numbers by hand before the same call."""
    texts = ["\n".join("".join(map(str, row)) for row in grid) for grid in grids[:10_000].tolist()]

    def parsed(text: str) -> list[list[int]]:
        return [list(map(int, row)) for row in text.split()]

    def stacked() -> NDArray[np.uint8]:
        cells = np.frombuffer("".join(texts).replace("\n", "").encode(), np.uint8)
        return (cells - np.uint8(ord("0"))).reshape(-1, 81)

    def passed(batch: object) -> NDArray[np.bool_]:
        return sudoku_check.check_many(batch, expect="solved").passed

    compare(
        f"{len(texts):,} texts of nine lines, one at a time",
        len(texts),
        rounds,
        {
            "is_solved": lambda: [sudoku_check.is_solved(text) for text in texts],
            "parsed first": lambda: [sudoku_check.is_solved(parsed(text)) for text in texts],
        },
    )
    compare(
        "the same as a batch",
        len(texts),
        rounds,
        {
            "check_many": lambda: passed(texts),
            "parsed first": lambda: passed([parsed(text) for text in texts]),
            "NumPy first": lambda: passed(stacked()),
        },
    )
    logits = np.eye(9, dtype=np.float32)[grids[:100_000].reshape(-1, 81) - 1]
    logits += np.random.default_rng(1).random(logits.shape, np.float32) / 2
    warnings.filterwarnings("ignore", "each cell is read")
    compare(
        f"{len(logits):,} grids of float32 logits",
        len(logits),
        rounds,
        {
            "check_many": lambda: passed(logits),
            "argmax first": lambda: passed(logits.argmax(-1) + 1),
        },
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grids", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    grids = solved_grids(options.grids)
    grids[::100, 8, 8] = grids[::100, 8, 7]

    lists = grids[:10_000].tolist()
    compare(
        f"{len(lists):,} nested lists, one in a hundred wrong",
        len(lists),
        options.rounds,
        {
            "is_solved": lambda: [sudoku_check.is_solved(grid) for grid in lists],
            "Python sets": lambda: [with_sets(grid) for grid in lists],
        },
    )
    compare(
        f"{len(grids):,} uint8 grids, one thread",
        len(grids),
        options.rounds,
        {
            "check_many": lambda: sudoku_check.check_many(grids, expect="solved", threads=1).passed,
            "NumPy": lambda: with_numpy(grids),
            "NumPy, tuned": lambda: with_tuned_numpy(grids),
        },
    )
    as_programs_give_them(grids, options.rounds)
    rewards(grids[1:4000:2], options.rounds, "one wrong row", lambda rows: [*rows[:8], rows[0]])
    rewards(grids[1:4000:2], options.rounds, "another grid altogether", lambda rows: rows[::-1])


if __name__ == "__main__":
    main()
