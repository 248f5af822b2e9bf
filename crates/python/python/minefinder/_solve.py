"""Questions about a position."""

import json
import warnings
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._game import Cell, Rules
from ._source import Source, native

Total = int | Literal["unknown"] | None
Strength = Literal["fast", "strong", "max"]


class EstimateWarning(UserWarning):
    """The odds are estimates, because the numbers are too tangled to count every layout."""


class Analysis(SimpleNamespace):
    """The fields of `minefinder analyze --json`, as JSON has them: a cell is `[x, y]`. `vars()` gives the dict."""

    status: Literal["playing", "won", "lost"]
    rows: list[str]
    mines: int | None
    doubtful: list[list[int]]
    doubts: list[dict[str, Any]]
    exact: bool
    probability: list[list[float | None]]
    safe: list[list[int]]
    mined: list[list[int]]
    conditional: list[dict[str, Any]]
    best: list[int] | None
    safest: list[int] | None
    why_best: str | None
    win_chance: float | None
    fifty_fifties: list[list[list[int]]]
    dead: list[list[int]]
    wrong_flags: list[list[int]]
    proofs: list[dict[str, Any]]
    loss: Literal["avoidable", "forced"] | None
    before_loss: dict[str, Any] | None
    notes: list[str]

    @property
    def odds(self) -> NDArray[np.float64]:
        """`probability` as an array, with NaN for an open cell."""
        return np.array(self.probability, dtype=np.float64)


class Decision(NamedTuple):
    """What to play: every certainly safe cell in `open`, or else one `guess` with its `risk`."""

    open: list[Cell]
    mined: list[Cell]
    guess: bool
    risk: float


def analyze(
    source: Source,
    mines: Total = None,
    *,
    trust_flags: bool = False,
    corrections: Mapping[Cell, str | int] | None = None,
    strength: Strength = "strong",
) -> Analysis:
    """What is safe and why, the best guess, and the verdict on a loss.

    `source` is text, a path, a file's bytes, a list of rows, an array of tiles or of RGB pixels, or a `Game`.
    `corrections` replace misread cells with characters of position text. `notes` says what was assumed.
    """
    fixed = [(cell, str(tile)) for cell, tile in (corrections or {}).items()]
    return Analysis(**json.loads(_native.analyze(native(source), total(mines), trust_flags, fixed, strength)))


def odds(position: Source, mines: Total = None) -> NDArray[np.float64]:
    """Each cell's exact chance of holding a mine, with NaN for an open cell. Only a certain cell has 0 or 1.

    `mines` is the whole board's total, unless the position names it. Flags count as hidden cells.
    """
    doubles, shape, exact = _native.odds(native(position), total(mines))
    if not exact and mines != "unknown":
        warnings.warn("too tangled to count: these odds are estimates, but for 0 and 1", EstimateWarning, stacklevel=2)
    return np.ndarray(shape, np.float64, doubles)


def decide(
    position: Source, mines: Total = None, *, rules: Rules | None = None, strength: Strength = "strong"
) -> Decision:
    """The solver's move. The `rules` matter only for the first click; they are a `Game`'s own, or else classic."""
    rules = rules or getattr(position, "rules", None)
    return Decision(*_native.decide(native(position), total(mines), rules or "classic", strength))


def total(mines: Total) -> str | None:
    return None if mines is None else str(mines).removesuffix(".0")
