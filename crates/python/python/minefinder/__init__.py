"""Exact Minesweeper odds, strong moves, seeded boards and games.

A cell is `(x, y)`, from 0 at the top left. An array has a row for each `y`, so that cell is `array[y, x]`.

>>> import minefinder
>>> minefinder.analyze("6x2x3/HHHHHH/121111").safe
[[1, 0], [3, 0], [4, 0]]
"""

from ._game import Board, Env, Game, deal
from ._native import VERSION as __version__
from ._native import Error, ImpossiblePosition
from ._solve import Analysis, Decision, EstimateWarning, analyze, decide, odds
from ._tiles import FLAG, HIDDEN, MINE, QUESTION, UNSEEN, WRONG_FLAG

__all__ = [
    "FLAG",
    "HIDDEN",
    "MINE",
    "QUESTION",
    "UNSEEN",
    "WRONG_FLAG",
    "Analysis",
    "Board",
    "Decision",
    "Env",
    "Error",
    "EstimateWarning",
    "Game",
    "ImpossiblePosition",
    "__version__",
    "analyze",
    "deal",
    "decide",
    "odds",
]
