"""Draws cells as paper and apps show them. Usage: draw_cells.py FONTS COUNT OUT.npz"""

import random
import sys
from itertools import product
from pathlib import Path
from random import choice, gauss, randint, uniform

import cv2
import numpy as np

from glyphs import Glyphs, typeset
from samples import CELL, FOREIGN, MARKINGS, SIDE, SYMBOLS, UNKNOWN, Array, Sample, save

Point = tuple[float, float]
DIGITS = "123456789"
OTHER_SYMBOLS = "HKMNPRUVWXYhkmnprvwxy#%&*+?@"
# The shades that the reader gives each cell of a flat picture, in src/printed/picture/crops.rs.
FLAT_PAPER, FLAT_INK = 215, 170
# Each pixel's place, in cells from the middle.
AXIS = ((np.arange(SIDE) + 0.5 - SIDE / 2) / CELL).astype(np.float32)
X, Y = AXIS[None, :], AXIS[:, None]
NOISE = np.random.default_rng(0).standard_normal((512, 512), np.float32)


def chance(odds: float) -> bool:
    return random.random() < odds


def noise(side: int) -> Array:
    """Normal noise over a crop, with `side` separate values across."""
    x, y = randint(0, 512 - side), randint(0, 512 - side)
    return np.asarray(cv2.resize(NOISE[y : y + side, x : x + side], (SIDE, SIDE)))


def within(distance: Array, radius: float) -> Array:
    """A mask with smooth edges."""
    mask: Array = np.minimum(np.maximum((radius - np.abs(distance)) * CELL + 0.5, 0), 1)
    return mask


def segment(start: Point, end: Point, width: float) -> Array:
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], X - start[0], Y - start[1]
    along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clip(0, 1)
    return within(np.hypot(x - along * dx, y - along * dy), width / 2)


class Cell:
    """A crop being drawn, dark on light."""

    def __init__(self, glyphs: Glyphs, is_flat: bool) -> None:
        self.glyphs, self.font, self.is_flat = glyphs, glyphs.print_font(), is_flat
        self.in_app = chance(0.9 if is_flat else 0.15)
        self.paper = FLAT_PAPER if is_flat else uniform(90, 245)
        self.ink = FLAT_INK if is_flat else self.paper * uniform(0.4, 0.95)
        self.pixels: Array = np.full((SIDE, SIDE), self.paper, np.float32)
        self.strength = uniform(0.8, 1.05)

    def paint(self, mask: Array, strength: float) -> None:
        self.pixels += mask * (self.paper - self.ink * strength - self.pixels)

    def stamp(self, glyph: Array, at: Point, height: float, strength: float) -> None:
        rows = max(3, round(height * CELL))
        columns = round(glyph.shape[1] * rows / glyph.shape[0] * uniform(0.8, 1.15))
        columns = min(max(columns, 2), round(CELL * 0.88))
        small = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
        x, y = round((SIDE - columns) / 2 + at[0] * CELL), round((SIDE - rows) / 2 + at[1] * CELL)
        part = self.pixels[max(y, 0) : max(y + rows, 0), max(x, 0) : max(x + columns, 0)]
        mask = small[max(-y, 0) :, max(-x, 0) :][: part.shape[0], : part.shape[1]]
        part += mask * (self.paper - self.ink * strength - part)

    def highlights(self, has_digit: bool) -> None:
        if chance(0.5 if self.in_app else 0.12):
            tint = uniform(0.05, 0.45)
            for x, y in product((-1, 0, 1), repeat=2):
                if chance(0.4):
                    self.paint(within(X - x, 0.5) * within(Y - y, 0.5), tint)
        if self.in_app and chance(0.2):
            power = choice([2, 2, 6, 30])
            distance = (np.abs(X) ** power + np.abs(Y) ** power) ** (1 / power)
            radius, tone = uniform(0.42, 0.5), uniform(0.1, 0.45)
            if chance(0.3):
                self.paint(within(distance - radius, uniform(0.015, 0.04)), uniform(0.4, 1))
                return
            if has_digit and chance(0.4):
                tone, self.strength = uniform(0.5, 1), 0
            self.paint(within(distance, radius), tone)

    def surroundings(self, zoom: float) -> None:
        """What a flat picture has around a digit, whose own tile or disc is always the paper."""
        x, y = X / zoom, Y / zoom
        if chance(0.5):
            tone = choice([uniform(-0.25, 0.4), uniform(0.4, 1.25)])
            for across, down in product((-1, 0, 1), repeat=2):
                if (across or down) and chance(0.4):
                    self.paint(within(x - across, 0.5) * within(y - down, 0.5), tone)
        if chance(0.35):
            power = choice([2, 2, 4, 8, 30])
            distance = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power)
            radius = uniform(0.37 if power == 2 else 0.41, 0.5)
            if chance(0.7):
                tone = choice([uniform(-0.25, 0.3), uniform(-0.25, 1.25)])
                self.paint(1 - within(distance, radius), tone)
            if chance(0.4):
                self.paint(within(distance - radius, uniform(0.005, 0.035)), uniform(0.2, 1.25))
        thin, thick = uniform(0.002, 0.025), uniform(0.015, 0.07)
        tone = uniform(-0.25, 0) if chance(0.2) else uniform(0.08, 1.25)
        reach = uniform(0.25, 0.44) if chance(0.15) else 1
        dashes = uniform(25, 80) if chance(0.08) else 0
        for (across, along), side in product(((x, y), (y, x)), (-0.5, 0.5)):
            distance = across - side - gauss(0, 0.012)
            if chance(0.3):
                self.paint(within(distance, thick), uniform(0.4, 1.25) if tone > 0 else tone)
            elif chance(0.9):
                drawn = within(along, reach) * (np.cos(along * dashes) > 0)
                self.paint(within(distance, thin) * drawn, tone)

    def grid_lines(self) -> None:
        thin, thick, tone = uniform(0.003, 0.025), uniform(0.02, 0.07), uniform(0.15, 1)
        if self.in_app and chance(0.2):  # Tiles with gaps between them.
            tone = uniform(-0.3, 0)
        dashed = chance(0.04)
        for (across, along), side in product(((X, Y), (Y, X)), (-0.5, 0.5)):
            distance = across - side - gauss(0, 0.012)
            if chance(0.3):
                self.paint(within(distance, thick), uniform(0.6, 1) if tone > 0 else tone)
                if chance(0.12):  # What lies outside the grid.
                    self.paint(across * side > 0.27, uniform(0, 1))
            elif chance(0.95):
                self.paint(within(distance, thin) * (np.sin(along * 50) > 0 if dashed else 1), tone)

    def neighbours(self, handwritten: bool) -> None:
        for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if handwritten and chance(0.2):
                at = (x + gauss(0, 0.1), y + gauss(0, 0.1))
                self.stamp(self.glyphs.handwritten(choice(DIGITS)), at, uniform(0.6, 0.95), 0.7)
            elif chance(0.3):
                self.stamp(typeset(self.font, choice(DIGITS)), (x, y), uniform(0.5, 0.8), 1)

    def traces(self) -> None:
        """Print from the back of the page, a rubbed-out digit, a crease and specks."""
        if chance(0.2):
            text = typeset(self.font, choice([*DIGITS, "ne", "ar", "St"]))[:, ::-1]
            at = (uniform(-0.4, 0.4), uniform(-0.4, 0.4))
            self.stamp(text, at, uniform(0.3, 0.9), uniform(0.02, 0.13))
        if chance(0.1):
            rubbed_out = self.glyphs.handwritten(choice(DIGITS))
            self.stamp(rubbed_out, (gauss(0, 0.1), gauss(0, 0.1)), 0.6, uniform(0.03, 0.12))
        if chance(0.08):
            crease = segment((-1, uniform(-0.6, 0.6)), (1, uniform(-0.6, 0.6)), uniform(0.02, 0.1))
            self.paint(cv2.blur(choice([crease, crease.T]), (5, 5)), uniform(-0.15, 0.25))
        if chance(0.08):
            x, y = uniform(-0.5, 0.5), uniform(-0.5, 0.5)
            speck = segment((x, y), (x + gauss(0, 0.05), y + gauss(0, 0.05)), uniform(0.02, 0.08))
            self.paint(speck, uniform(0.3, 1))

    def pencil_marks(self, beside_digit: bool) -> None:
        tone = uniform(0.35, 1)
        marks = sorted(random.sample(DIGITS, choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 9])))
        if self.in_app and chance(0.7):
            step, height = uniform(0.26, 0.32), uniform(0.12, 0.26)
            for mark in marks:
                row, column = divmod(int(mark) - 1, 3)
                at = ((column - 1) * step, (row - 1) * step)
                self.stamp(typeset(self.font, mark), at, height, tone)
            return
        if self.in_app and not beside_digit and chance(0.25):
            height = uniform(0.13, 0.25)
            self.stamp(typeset(self.font, "".join(marks[:4])), (0, 0), height, tone)
            return
        marks = marks[: 3 if beside_digit else 6]
        height = uniform(0.16, 0.28 if self.in_app or beside_digit or len(marks) == 1 else 0.42)
        step = min(height * uniform(0.65, 0.95), 0.8 / min(len(marks), 4))
        room = 0.42 - step * min(len(marks), 4) / 2
        left = uniform(-0.42, -0.42 + 2 * room) if chance(0.6) else -0.42 + room
        top = choice([0.42, -0.42, -0.42]) * (1 - height)
        if not beside_digit and chance(0.4):
            top = 0 if self.in_app else uniform(-0.25, 0.15)
        for index, mark in enumerate(marks):
            glyph = typeset(self.font, mark) if self.in_app else self.glyphs.handwritten(mark)
            y = top + index // 4 * (0.35 if top < 0.1 else -0.35)
            y += 0 if self.in_app else gauss(0, 0.025)
            self.stamp(glyph, (left + (index % 4 + 0.5) * step, y), height, tone)

    def cage(self) -> None:
        inset, pitch, tone = uniform(0.36, 0.45), uniform(25, 80), uniform(0.3, 1.1)
        closed = random.sample(range(4), randint(2, 4))
        ends = [inset if side in closed else 1 for side in range(4)]
        inside = (-ends[0] <= X) & (ends[1] >= X) & (-ends[2] <= Y) & (ends[3] >= Y)
        inside = cv2.dilate(inside.astype(np.uint8), np.ones((3, 3), np.uint8))
        width = uniform(0.006, 0.018)
        for side in closed:
            across, along = (X, Y) if side < 2 else (Y, X)
            dashes = np.sin(along * pitch + uniform(0, 6)) > -0.2
            self.paint(
                within(across - (inset if side % 2 else -inset), width) * dashes * inside, tone
            )
        if chance(0.4):
            height = uniform(0.13, 0.24)
            self.paint(within(X + 0.3, 0.16) * within(Y + 0.33, 0.12), 0)
            self.stamp(typeset(self.font, str(randint(3, 30))), (-0.3, -0.33), height, 1)

    def line(self) -> None:
        ways = [(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
        width = choice([uniform(0.02, 0.06), uniform(0.06, 0.35)])
        tone = uniform(0.35, 1) if width < 0.06 else uniform(0.18, 0.55)
        first = choice(ways)
        if chance(0.25):  # A diagonal, which is often dotted.
            slope = choice([-1, 1])
            dots = np.cos((X + slope * Y) * choice([0, uniform(12, 50)])) > uniform(-0.3, 0.5)
            diagonal = segment((-1, -slope), (1, slope), uniform(0.015, 0.09))
            self.paint(diagonal * dots, uniform(0.3, 1))
            return
        self.paint(segment((0, 0), first, width), tone)
        if chance(0.8):
            second = (-first[0], -first[1]) if chance(0.5) else choice(ways)
            self.paint(segment((0, 0), second, width), tone)
        elif chance(0.6):
            self.paint(within(np.hypot(X, Y), uniform(0.3, 0.42)), min(tone, 0.5))

    def sign(self) -> None:
        """A dot, X, V or inequality on an edge."""
        kind = choice("ooooXV<>")
        for x, y in random.sample([(-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5)], randint(1, 2)):
            distance, radius = np.hypot(X - x, Y - y), uniform(0.09, 0.16)
            if kind == "o":
                self.paint(within(distance, radius), 1)
                self.paint(within(distance, radius - 0.025), choice([0, 1]))
            else:
                self.paint(within(distance, radius), 0 if chance(0.6) else 0.05)
                glyph = typeset(self.font, "V" if kind in "<>" else kind)
                self.stamp(np.rot90(glyph, randint(0, 3) if kind in "<>" else 0), (x, y), 0.27, 1)

    def write(self, symbol: str, handwritten: bool) -> None:
        if handwritten:
            at = (gauss(0, 0.07), gauss(0, 0.06))
            self.stamp(self.glyphs.handwritten(symbol), at, uniform(0.45, 0.9), uniform(0.3, 1.1))
            return
        height = uniform(0.31 if self.is_flat else 0.36, 0.82 if len(symbol) == 1 else 0.6)
        height *= 0.8 if symbol in "ace" else 1
        strength = self.strength * (uniform(0.45, 1) if self.in_app and chance(0.3) else 1)
        at = (gauss(0, 0.035), gauss(0, 0.05))
        self.stamp(typeset(self.font, symbol), at, height, strength)

    def photographed(self, legible: bool, may_shrink: bool = True) -> tuple[Array, float]:
        """The finished crop, and what is left of the ink's contrast."""
        pixels = self.pixels
        if (
            self.in_app and not self.is_flat and chance(0.15)
        ):  # The reader makes most cells dark on light.
            pixels = 255 - pixels
        if not self.is_flat:
            pixels = pixels * (1 + noise(2) * 0.03) + noise(randint(6, 24)) * uniform(0, 2.5)
            if chance(0.12):  # The edge of a shadow.
                edge = (X * gauss(0, 4) + Y * gauss(0, 4) + gauss(0, 1)).clip(-1, 1)
                pixels = pixels * (1 - uniform(0.05, 0.2) * (edge + 1))
        is_sharp = self.is_flat or legible or chance(0.6)
        blur = uniform(0.3, 0.9) if is_sharp else uniform(0.9, 2.5)
        pixels = cv2.GaussianBlur(pixels, (0, 0), blur, sigmaY=blur * uniform(0.7, 1.2))
        if chance(0.15):  # Phones sharpen.
            pixels = pixels + uniform(0.3, 1.2) * (pixels - cv2.blur(pixels, (5, 5)))
        side = randint(26, 48) if may_shrink and blur < 1.5 and chance(0.35) else SIDE
        pixels = pixels + noise(side) * uniform(0, 1 if self.is_flat else self.ink / 28)
        small = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
        crop: Array = small.clip(0, 255).astype(np.uint8)
        if chance(0.5):
            jpeg = cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, randint(35, 90)])[1]
            crop = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
        return cv2.resize(crop, (SIDE, SIDE)), self.ink / max(1, 0.5 + 0.55 * blur)


def draw(glyphs: Glyphs) -> Sample:
    cell = Cell(glyphs, is_flat=chance(0.5))
    is_rare = chance(0.22 if cell.is_flat else 0.08)
    symbol = "" if chance(0.22) else choice([*SYMBOLS[10:], *"abcdefg"] if is_rare else DIGITS)
    symbol = choice(OTHER_SYMBOLS) if cell.is_flat and chance(0.02) else symbol
    handwritten = symbol in list(DIGITS) and not cell.in_app and chance(0.62)
    marking = choice(MARKINGS) if chance(0.16 if cell.is_flat else 0.07) else ""
    # The reader enlarges a grid whose digits are small.
    is_enlarged = cell.is_flat and not marking and chance(0.15)
    if cell.is_flat:
        cell.surroundings(uniform(1.1, 2) if is_enlarged else 1)
    else:
        cell.highlights(bool(symbol) and not marking)
        cell.traces()
        cell.grid_lines()
    if marking:
        {"cage": cell.cage, "line": cell.line, "sign": cell.sign}[marking]()
    if not is_enlarged:
        cell.neighbours(not cell.in_app and chance(0.5))
    if chance(0.15 * handwritten if symbol else 0.55):
        cell.pencil_marks(bool(symbol))
    if symbol:
        cell.write(symbol, handwritten)
    crop, ink = cell.photographed(bool(marking) or len(symbol) > 1)
    style = int(handwritten) if symbol else UNKNOWN
    index = SYMBOLS.index(symbol.upper()) if symbol.upper() in SYMBOLS else FOREIGN
    return Sample(crop, index, style, ink, [it == marking for it in MARKINGS])


if __name__ == "__main__":
    random.seed(0)
    cv2.setNumThreads(0)
    styles = Glyphs(Path(sys.argv[1]))
    save([draw(styles) for _ in range(int(sys.argv[2]))], Path(sys.argv[3]))
