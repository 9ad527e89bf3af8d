"""Labels the cells of real pictures. Usage: cut_cells.py CUTTER PICTURES OUT.npz

CUTTER is the program that cut_cells.rs builds. It needs weights that can already turn a grid the
right way up.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from samples import SIDE, SYMBOLS, UNKNOWN, Sample, save
from split import for_tuning, kept_out, labels, source

# A grid that agrees less with the label is another grid in the same picture.
LEAST_AGREEMENT = 55
# Blanks are most of the cells, and teach the least.
SURE_BLANKS_KEPT = 0.4
# How many times a cell is used if the present weights misread it.
MISREAD_COPIES = 3
# How far from even the chance of handwriting must be, to serve as a label.
CLEAR_LEAN = 0.1


def style(name: str, cell: int, digits: dict[str, str], chances: list[float]) -> int:
    """Whether a digit is handwritten, where its set shows that."""
    if name.startswith("calendar"):
        # Its givens are symmetric, so the opposite cell has a say too.
        if digits[name][-1 - cell] == ".":
            return 1
        both = (chances[cell] + chances[-1 - cell]) / 2
        return UNKNOWN if abs(both - 0.5) < CLEAR_LEAN else int(both > 0.5)
    if name.startswith("newspaper"):
        return int(digits[source(name)][cell] == ".")
    if name.startswith("random-digits"):
        return 1
    return 0 if name.startswith("screenshots") else UNKNOWN


def cells(cutter: str, folder: Path) -> Iterator[Sample]:
    digits = labels(folder)
    names = sorted(set(digits) - kept_out(digits) - for_tuning(digits))
    random = np.random.default_rng(0)
    with subprocess.Popen([cutter, *names], cwd=folder, stdout=subprocess.PIPE) as program:
        assert program.stdout is not None
        while line := program.stdout.readline():
            name, symbols, inks, styles = line.decode().split("\t")
            chances = [float(it) for it in styles.split(",")]
            read = symbols.split(",")
            shades = program.stdout.read(len(read) * SIDE * SIDE)
            crops = np.frombuffer(shades, np.uint8).reshape(-1, SIDE, SIDE)
            truth = [it.strip(".") for it in digits[name]]
            if len(read) != len(truth) or sum(map(str.__eq__, read, truth)) < LEAST_AGREEMENT:
                continue
            for cell, (symbol, ink) in enumerate(zip(truth, inks.split(","), strict=True)):
                written = style(name, cell, digits, chances) if symbol else UNKNOWN
                sample = Sample(crops[cell], SYMBOLS.index(symbol), written, float(ink))
                if symbol != read[cell]:
                    yield from [sample] * MISREAD_COPIES
                elif symbol or random.random() < SURE_BLANKS_KEPT:
                    yield sample


if __name__ == "__main__":
    save(list(cells(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))), Path(sys.argv[3]))
