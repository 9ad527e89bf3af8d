"""Draws the corners of cells, with cages' totals. Usage: draw_totals.py FONTS COUNT OUT.npz"""

import random
import sys
from pathlib import Path
from random import choice, gauss, randint, uniform

import cv2
import numpy as np

from draw_cells import DIGITS, Cell, X, Y, chance, within
from glyphs import Glyphs, typeset
from samples import NO_TOTAL, UNKNOWN, Sample, save

# As in src/printed/picture/cages.rs: a corner is enlarged by ZOOM, about a place that is MIDDLE
# cells from its top and from its left.
ZOOM = 2.0
MIDDLE = 0.27
# Each pixel's place, in cells from the corner.
ACROSS, DOWN = X / ZOOM + MIDDLE, Y / ZOOM + MIDDLE


def stamp(cell: Cell, text: str, middle: tuple[float, float], height: float, tone: float) -> None:
    at = ((middle[0] - MIDDLE) * ZOOM, (middle[1] - MIDDLE) * ZOOM)
    cell.stamp(typeset(cell.font, text), at, height * ZOOM, tone)


def outline(cell: Cell) -> None:
    """The grid's lines, and inside them the cage's."""
    inset, width = uniform(0.05, 0.15), uniform(0.004, 0.02) * ZOOM
    dashes, tone = choice([0, 1, 1, 1]) * uniform(25, 90), uniform(0.25, 1.2)
    has_cage = chance(0.88)
    for across, along in ((ACROSS, DOWN), (DOWN, ACROSS)):
        if chance(0.3):
            cell.paint(across < 0, uniform(-0.25, 0.7))
        half = uniform(0.02, 0.06) if chance(0.35) else uniform(0.002, 0.02)
        cell.paint(within((across - gauss(0, 0.008)) * ZOOM, half * ZOOM), uniform(0.1, 1.25))
        drawn = np.cos(along * dashes + (uniform(0, 6) if dashes else 0)) > -0.2
        for side in (-1, 1) if has_cage else ():
            cell.paint(
                within((across - side * inset) * ZOOM, width) * drawn * (along > inset), tone
            )


def draw(glyphs: Glyphs) -> Sample:
    cell = Cell(glyphs, is_flat=chance(0.85))
    outline(cell)
    if chance(0.35):
        stamp(
            cell, choice(DIGITS), (0.52, uniform(0.52, 0.6)), uniform(0.35, 0.6), uniform(0.5, 1.2)
        )
    total = NO_TOTAL if chance(0.1) else choice([randint(1, 9), randint(10, 29), randint(3, 45)])
    if total:
        height = uniform(0.11, 0.25)
        rows, columns = typeset(cell.font, str(total)).shape
        width = min(height * columns / rows, 0.42)
        x, y = uniform(0.03, min(0.17, 0.53 - width)) + width / 2, uniform(0.03, 0.17) + height / 2
        margin = uniform(0.008, 0.04)
        # Most makers break the cage's line for the total.
        if chance(0.9):
            across = within((ACROSS - x) * ZOOM, (width / 2 + margin) * ZOOM)
            cell.paint(across * within((DOWN - y) * ZOOM, (height / 2 + margin) * ZOOM), 0)
        stamp(cell, str(total), (x, y), height, uniform(0.6, 1.15))
    if chance(0.5):  # Few pictures have as many pixels as an enlarged corner.
        side = randint(round(5.6 / (height if total else 0.2)), 60)
        small = cv2.resize(cell.pixels, (side, side), interpolation=cv2.INTER_AREA)
        cell.pixels = cv2.resize(small, cell.pixels.shape)
    crop, ink = cell.photographed(legible=True, may_shrink=False)
    return Sample(crop, UNKNOWN, UNKNOWN, ink, total=total)


if __name__ == "__main__":
    random.seed(0)
    cv2.setNumThreads(0)
    styles = Glyphs(Path(sys.argv[1]))
    save([draw(styles) for _ in range(int(sys.argv[2]))], Path(sys.argv[3]))
