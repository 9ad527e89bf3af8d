"""Seeded grids, and a way to ask the command."""

import json
import random
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("sudoku-check")


def shuffled(grid, rng, box=(3, 3)):
    """The same puzzle in disguise."""
    size = len(grid)

    def order(group):
        starts = rng.sample(range(0, size, group), size // group)
        return [start + step for start in starts for step in rng.sample(range(group), group)]

    rows, columns, labels = order(box[0]), order(box[1]), [0, *rng.sample(range(1, size + 1), size)]
    return [[labels[grid[row][column]] for column in columns] for row in rows]


def solved(seed=0, box=(3, 3)):
    height, width = box
    size = height * width
    rows = [
        [(row % height * width + row // height + column) % size + 1 for column in range(size)]
        for row in range(size)
    ]
    return shuffled(rows, random.Random(seed), box)


def punched(grid, blanks, seed=0):
    size = len(grid)
    holes = set(random.Random(seed).sample(range(size * size), blanks))
    return [
        [0 if row * size + column in holes else grid[row][column] for column in range(size)]
        for row in range(size)
    ]


def changed(grid, value, row=0, column=0):
    copy = [list(cells) for cells in grid]
    copy[row][column] = value
    return copy


def flat(grid):
    return [cell for row in grid for cell in row]


def line(grid):
    return "".join(str(cell or ".") for cell in flat(grid))


def assorted(count, box=(3, 3)):
    """Finished grids and puzzles, a third of them with one digit changed."""
    rng, size, grids = random.Random(count), box[0] * box[1], []
    for seed in range(count):
        grid = punched(solved(seed, box), int(size * size * rng.choice([0, 0.1, 0.4, 0.7])), seed)
        if seed % 3 == 0:
            grid = changed(grid, rng.randint(1, size), rng.randrange(size), rng.randrange(size))
        grids.append(grid)
    return grids


def codes(report):
    return {finding.code for finding in report.findings}


def verdicts(results):
    return [(status, set(row)) for status, row in zip(results.statuses, results.codes, strict=True)]


def run(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, **options)


def jsonl(*arguments):
    return [json.loads(row) for row in run("--format=jsonl", *arguments).stdout.splitlines()]


SOLVED = solved()
PUZZLE = punched(SOLVED, 20)
