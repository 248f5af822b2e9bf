#!/usr/bin/env python3
"""A small Minesweeper engine to start from. It needs only Python.

    minefinder bench --engine 'python3 engine.py' --level beginner --games 1000

It reads a position a line and answers each with a move. Print anything else to standard error.
"""

import json
import sys

Cell = tuple[int, int]


def move(rows: list[str], total: int) -> tuple[list[Cell], bool]:
    """The cells to open, and whether that is a guess."""
    tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    hidden = {cell for cell, tile in tiles.items() if tile == "H"}
    clues = [
        (int(tile), hidden & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)})
        for (x, y), tile in tiles.items()
        if tile in "12345678"
    ]

    # A number with no more hidden neighbours than that has only mines; one whose mines are found has no more.
    mines = {cell for number, around in clues if len(around) == number for cell in around}
    clues = [(number - len(around & mines), around - mines) for number, around in clues]
    safe = {cell for need, around in clues if need == 0 for cell in around}
    if safe:
        return sorted(safe), False

    # A rough risk: that of a cell's most demanding number, or else the density of the mines left.
    def risk(cell: Cell) -> float:
        density = (total - len(mines)) / len(hidden - mines)
        return max((need / len(around) for need, around in clues if cell in around), default=density)

    return [min(sorted(hidden - mines), key=risk)], True


for line in sys.stdin:
    request = json.loads(line)
    cells, guess = move(request["rows"], request["mines"])
    print(json.dumps({"open": cells, "guess": guess}), flush=True)
