"""A report as HTML. Its colours are the page's own, so that it suits light and dark themes."""

from html import escape
from typing import TypedDict

from ._report import Report

_TABLE = "border-collapse:collapse;margin:.5em 0;width:auto;color:inherit"
_CELL = "width:1.9em;height:1.9em;padding:0;text-align:center;vertical-align:middle"
_MARKED = "background:#f005;text-decoration:underline"
_NEIGHBOURS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}


class Square(TypedDict):
    text: str
    zone: int | None
    given: bool
    marked: bool


def html(report: Report, rows: list[list[Square]], caption: list[str]) -> str:
    status = "" if report else f"<strong>{report.status}</strong>"
    words = escape("\n".join(caption) or str(report))
    return f'<div>{status}{_table(rows)}<pre style="white-space:pre-wrap">{words}</pre></div>'


def _table(board: list[list[Square]]) -> str:
    if not board:
        return ""
    rows = "".join(
        '<tr style="background:none">'
        + "".join(_cell(board, row, column) for column in range(len(squares)))
        + "</tr>"
        for row, squares in enumerate(board)
    )
    return f'<table style="{_TABLE}">{rows}</table>'


def _cell(board: list[list[Square]], row: int, column: int) -> str:
    square = board[row][column]
    if square["zone"] is None:
        return "<td></td>"
    style = [_CELL, "border:1px solid #8886"]
    for edge, (down, across) in _NEIGHBOURS.items():
        if _zone(board, row + down, column + across) != square["zone"]:
            style.append(f"border-{edge}:2px solid")
    if square["given"]:
        style.append("font-weight:bold")
    if square["marked"]:
        style.append(_MARKED)
    place = f"r{row + 1}c{column + 1}"
    return f'<td title="{place}" style="{";".join(style)}">{escape(square["text"])}</td>'


def _zone(board: list[list[Square]], row: int, column: int) -> int | None:
    is_inside = 0 <= row < len(board) and 0 <= column < len(board[row])
    return board[row][column]["zone"] if is_inside else None
