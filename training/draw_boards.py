"""Draws whole boards in random styles, to measure the reader. Nothing is trained on them.

Usage: draw_boards.py FONTS SEED COUNT FOLDER [VARIANTS]

FOLDER gets COUNT pictures of each kind, and a labels.tsv. VARIANTS is a folder with killer.tsv and
jigsaw.tsv, whose puzzles are then drawn too, as pictures and as PDFs.
"""

import colorsys
import csv
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import isqrt
from pathlib import Path
from random import choice, randint, uniform

import pypdfium2
from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from draw_cells import chance
from glyphs import families

Colour = tuple[float, float, float]
BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 16: (4, 4)}
NAMES = "123456789ABCDEFG"
SIDES = [(0, -1), (0, 1), (-1, 0), (1, 0)]
CELL = 30


@dataclass
class Board:
    """Each text has a character for each cell."""

    givens: str
    digits: str
    regions: str = ""
    cages: str = ""
    totals: list[str] = field(default_factory=list)


def tint(light: float, strength: float) -> Colour:
    return colorsys.hls_to_rgb(random.random(), light, strength)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def classic(size: int, is_played: bool) -> Board:
    rows, columns = BOXES[size]
    names = random.sample(NAMES[:size], size)
    cells = product(range(size), repeat=2)
    solved = [names[(columns * (y % rows) + y // rows + x) % size] for y, x in cells]
    share = uniform(0.3, 0.5) if is_played else choice([1, uniform(0.25, 0.6), uniform(0.25, 0.6)])
    givens = "".join(it if chance(share) else "." for it in solved)
    share = choice([0, uniform(0.1, 1), uniform(0.1, 1), 1]) if is_played else 0
    pairs = zip(solved, givens, strict=True)
    return Board(givens, "".join(it if chance(share) else given for it, given in pairs))


def variants(folder: Path, kind: str) -> Iterator[Board]:
    with (folder / f"{kind}.tsv").open() as file:
        rows = [it for it in csv.DictReader(file, delimiter="\t") if it["solutions_up_to_2"] == "1"]
    for row in random.sample(rows, len(rows)):
        givens = row.get("givens", "." * len(row["solution"]))
        totals = row.get("sums", "").split(",")
        yield Board(givens, givens, row.get("regions", ""), row.get("cages", ""), totals)


class Page:
    """One board being drawn. Places are in cells from its top left."""

    def __init__(self, board: Board, font: Path, is_app: bool, path: Path) -> None:
        self.board, self.is_app, self.size = board, is_app, isqrt(len(board.givens))
        self.font = ttfonts.TTFont(font.name, str(font))
        pdfmetrics.registerFont(self.font)
        self.digit_height = -ImageFont.truetype(font, 100).getbbox("8", anchor="ls")[1] / 100
        is_dark = chance(0.4 if is_app else 0.15)
        self.paper = tint(uniform(0.03, 0.2) if is_dark else min(1, uniform(0.9, 1.1)), 0.2)
        self.ink = tint(uniform(0.85, 1) if is_dark else uniform(0, 0.2), uniform(0, 0.3))
        self.accent = tint(uniform(0.6, 0.75) if is_dark else uniform(0.3, 0.45), uniform(0.6, 1))
        margin = uniform(0.15, 1.5)
        self.width = self.size + 2 * margin
        height = self.width + (uniform(3.5, 6) if is_app else 0)
        self.canvas = Canvas(str(path), (self.width * CELL, height * CELL))
        self.canvas.scale(CELL, CELL)
        self.canvas.translate(margin, height - margin - is_app)
        self.tile(self.size / 2, self.size / 2, 3 * height, self.paper)

    def tile(self, x: float, y: float, side: float, colour: Colour, rounding: float = 0) -> None:
        self.canvas.setFillColorRGB(*colour)
        corner = (x - side / 2, -y - side / 2)
        if rounding == 0.5:
            self.canvas.circle(x, -y, side / 2, stroke=0, fill=1)
        else:
            self.canvas.roundRect(*corner, side, side, rounding * side, stroke=0, fill=1)

    def line(self, ends: tuple[float, ...], width: float, colour: Colour) -> None:
        self.canvas.setStrokeColorRGB(*colour)
        self.canvas.setLineWidth(width)
        self.canvas.line(ends[0], -ends[1], ends[2], -ends[3])

    def write(
        self, text: str, x: float, y: float, height: float, colour: Colour, is_bold: bool = False
    ) -> None:
        self.canvas.setFont(self.font.fontName, height / self.digit_height)
        self.canvas.setFillColorRGB(*colour)
        self.canvas.setStrokeColorRGB(*colour)
        self.canvas.setLineWidth(0.07 * height)
        self.canvas.saveState()
        self.canvas.drawCentredString(x, -y - height / 2, text, mode=2 * is_bold)
        self.canvas.restoreState()

    def label(self, labels: str, x: int, y: int) -> str:
        return labels[y * self.size + x] if 0 <= min(x, y) <= max(x, y) < self.size else ""

    def lines(self) -> None:
        board, size = self.board, self.size
        rows, columns = BOXES.get(size, (1, 1))
        cells = product(range(size), repeat=2)
        regions = board.regions or "".join(chr(y // rows * 20 + x // columns) for y, x in cells)
        thin, tone = uniform(0.012, 0.03), choice([1, uniform(0.2, 0.7)])
        thick = thin * uniform(2.5 if board.regions else 2, 4)
        is_plain = not (board.regions or board.cages)
        gap = uniform(0.1, 0.2) if is_plain and chance(0.1) else 0
        has_border = not is_plain or chance(0.85)
        for is_heavy, (y, x), (right, down) in product(
            (False, True), product(range(size + 1), repeat=2), ((1, 0), (0, 1))
        ):
            pair = self.label(regions, x, y), self.label(regions, x - down, y - right)
            if any(pair) and (all(pair) or has_border) and is_heavy == (pair[0] != pair[1]):
                cut = -thick / 2 if is_heavy else gap
                ends = (
                    x + right * cut,
                    y + down * cut,
                    x + right * (1 - cut),
                    y + down * (1 - cut),
                )
                colour = mix(self.paper, self.ink, max(tone, 0.7) if is_heavy else tone)
                self.line(ends, thick if is_heavy else thin, colour)

    def cages(self) -> None:
        cages, inset, height = self.board.cages, uniform(0.07, 0.13), uniform(0.15, 0.22)
        width, colour = uniform(0.012, 0.028), mix(self.paper, self.ink, uniform(0.5, 1))
        dash = uniform(0.04, 0.12)
        self.canvas.setDash([dash, dash * uniform(0.5, 1.2)] if chance(0.85) else [])
        for (y, x), (right, down) in product(product(range(self.size), repeat=2), SIDES):
            own = self.label(cages, x, y)
            if self.label(cages, x + right, y + down) == own:
                continue
            ends: tuple[float, ...] = ()
            for across, along in ((down, right), (-down, -right)):
                goes_on = self.label(cages, x + across, y + along) == own
                turns = goes_on and self.label(cages, x + across + right, y + along + down) == own
                reach = 0.5 + (inset if turns else 0 if goes_on else -inset)
                ends += (x + 0.5 + right * (0.5 - inset) + across * reach,)
                ends += (y + 0.5 + down * (0.5 - inset) + along * reach,)
            self.line(ends, width, colour)
        self.canvas.setDash([])
        start = uniform(0.07, 0.12)
        for name, total in zip(dict.fromkeys(cages), self.board.totals, strict=False):
            top, left = (it + start for it in divmod(cages.index(name), self.size))
            length = self.font.stringWidth(total, height / self.digit_height)
            self.canvas.setFillColorRGB(*self.paper)
            self.canvas.rect(left - 0.02, -top - height - 0.03, length + 0.04, height + 0.05, 0, 1)
            self.write(total, left + length / 2, top + height / 2, height, self.ink)

    def highlights(self) -> None:
        size, colour = self.size, mix(self.paper, self.accent, uniform(0.08, 0.25))
        rows, columns = BOXES[size]
        row, column, kind = (
            randint(0, size - 1),
            randint(0, size - 1),
            choice(["cross", "boxes"]),
        )
        for y, x in product(range(size), repeat=2):
            is_near = y == row or x == column
            is_near |= (y // rows, x // columns) == (row // rows, column // columns)
            if is_near if kind == "cross" else (y // rows + x // columns) % 2:
                self.tile(x + 0.5, y + 0.5, 1, colour)

    def digits(self) -> None:
        board, size = self.board, self.size
        in_numbers = size > 9 and chance(0.4)
        height = uniform(0.25, 0.45 if in_numbers or board.cages else 0.7)
        spell = str.lower if chance(0.3) else str.upper
        # What sets a player's digits apart.
        sign = choice(["colour", "colour", "tone", "weight", "tile"]) if self.is_app else ""
        is_bold = sign == "weight" or chance(0.25)
        tile, rounding = mix(self.paper, self.ink, uniform(0.08, 0.2)), choice([0, 0.2, 0.5])
        players = {"colour": self.accent, "tone": mix(self.paper, self.ink, uniform(0.45, 0.65))}
        chosen, has_notes = choice(NAMES[:size]) if chance(0.3) else "", chance(0.3)
        for cell, (given, digit) in enumerate(zip(board.givens, board.digits, strict=True)):
            x, y = cell % size + 0.5, cell // size + 0.5
            if digit == ".":
                for note in random.sample(range(9), randint(0, 4)) if has_notes and sign else ():
                    place = (x + (note % 3 - 1) * 0.29, y + (note // 3 - 1) * 0.29)
                    self.write(str(note + 1), *place, min(0.2, 0.45 * height), players["tone"])
                continue
            colour = self.ink if given != "." else players.get(sign, self.ink)
            if sign == "tile" and given != ".":
                self.tile(x, y, 0.86, tile, rounding)
            elif self.is_app and digit == chosen and sign != "tile":
                self.tile(x, y, 0.86, mix(self.paper, self.accent, 0.25), rounding)
            text = str(NAMES.index(digit) + 1) if in_numbers else spell(digit)
            self.write(text, x, y, height, colour, is_bold and (given != "." or sign != "weight"))

    def keypad(self) -> None:
        count, top = min(self.size, 9), self.size + uniform(0.9, 1.4)
        columns, rounding = choice([count, count, 3, 5]), choice([0, 0.2, 0.5])
        step = min(self.size / columns, uniform(0.9, 1.2))
        for key in range(count):
            x = self.size / 2 + (key % columns - (columns - 1) / 2) * step
            y = top + key // columns * step
            self.tile(x, y, 0.9 * step, mix(self.paper, self.accent, 0.2), rounding)
            self.write(str(key + 1), x, y, 0.45 * step, self.ink)
        self.write(f"Easy 0{randint(0, 9)}:{randint(10, 59)}", self.size / 2, -0.6, 0.25, self.ink)


def draw(board: Board, font: Path, is_app: bool, path: Path) -> Path:
    """Writes the PDF, and returns the path of a picture of it."""
    page = Page(board, font, is_app, path)
    if not (board.regions or board.cages) and chance(0.6 if is_app else 0.2):
        page.highlights()
    page.lines()
    if board.cages:
        page.cages()
    page.digits()
    if is_app:
        page.keypad()
    page.canvas.save()
    pixels = uniform(55, 110) if board.cages else uniform(36, 100 if page.size < 12 else 60)
    picture = path.with_suffix(choice([".png", ".png", ".jpg"]))
    painted = pypdfium2.PdfDocument(path)[0].render(pixels / CELL).to_pil()
    painted.convert("RGB").save(picture, quality=randint(75, 95), compress_level=1)
    return picture


def is_usable(font: Path) -> bool:
    """A font for another script may have digits, and none of the letters that large grids need."""
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("A")
    return font.suffix == ".ttf" and top < bottom


def main(fonts: Path, count: int, folder: Path, puzzles: Path | None) -> None:
    usable = [[it for it in family if is_usable(it)] for family in families(fonts)]
    sizes = [9] * 8 + list(BOXES)
    sets = {
        "clean": (classic(choice(sizes), is_played=False) for _ in range(count)),
        "apps": (classic(choice([9] * 8 + [6, 4]), is_played=True) for _ in range(count)),
        **({kind: variants(puzzles, kind) for kind in ("killer", "jigsaw")} if puzzles else {}),
    }
    rows = ["file\tdigits\tgivens\tvariant"]
    for kind, boards in sets.items():
        is_variant = kind in ("killer", "jigsaw")
        for name in [kind, f"{kind}-pdf"]:
            (folder / name).mkdir(parents=True, exist_ok=True)
        for index, board in zip(range(count), boards, strict=False):
            font = choice(choice([it for it in usable if it]))
            page = folder / f"{kind}-pdf/{index}.pdf"
            picture = draw(board, font, kind == "apps", page)
            files = [picture.rename(folder / kind / picture.name)] + [page] * is_variant
            labels = f"{board.digits}\t{board.givens}\t{kind * is_variant}"
            rows += [f"{it.relative_to(folder)}\t{labels}" for it in files]
    (folder / "labels.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    random.seed(sys.argv[2])
    source = Path(sys.argv[5]) if len(sys.argv) > 5 else None
    main(Path(sys.argv[1]), int(sys.argv[3]), Path(sys.argv[4]), source)
