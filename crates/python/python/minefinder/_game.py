"""Seeded boards, and games to step through."""

import copy
import operator
import random
from dataclasses import dataclass
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._tiles import HIDDEN, MINE

Cell = tuple[int, int]
Level = str | tuple[int, int, int]
Rules = Literal["classic", "modern"]
Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True, eq=False)
class Board:
    """A dealt board: each cell's number or `MINE`, its safe first click, and the seed that deals it again."""

    numbers: NDArray[np.int8]
    start: Cell
    three_bv: int
    seed: int

    @property
    def mines(self) -> NDArray[np.bool_]:
        """Whether each cell holds a mine."""
        return np.equal(self.numbers, MINE)


def deal(
    level: Level = "beginner",
    seed: int | None = None,
    *,
    rules: Rules = "classic",
    start: Cell | None = None,
    no_guess: bool = False,
    three_bv: tuple[int, int] | None = None,
) -> Board:
    """The board that `minefinder generate` deals. A level is a name, "WxHxM" or `(width, height, mines)`."""
    seed = checked(seed)
    least, most = (min(max(end, 0), 2**32 - 1) for end in three_bv or (0, 2**32))
    start = None if start is None else (start[0], start[1])
    grid, start, value = _native.deal(level_text(level), rules, start, no_guess, (least, most), seed)
    return Board(array(grid), start, value, seed)


class Game:
    """A game in play. Its mines are dealt from the seed at the first click; `str` gives its position text.

    Given a `Board` in place of a level, it plays on that, with the start still closed. Each move says whether it
    changed anything. A game can be copied and pickled.
    """

    def __init__(self, level: Level | Board = "beginner", seed: int | None = None, *, rules: Rules = "classic") -> None:
        self.seed = level.seed if isinstance(level, Board) else checked(seed)
        self.rules = rules
        self._level = level
        self._moves: list[tuple[str, int, int]] = []
        self._game = self._start()
        self.width, self.height, self.mines = self._game.level()

    def _start(self) -> _native.Game:
        if not isinstance(self._level, Board):
            return _native.Game(level_text(self._level), self.rules, self.seed)
        height, width = self._level.numbers.shape
        return _native.Game.on(width, height, [(x, y) for y, x in np.argwhere(self._level.mines).tolist()])

    def _play(self, kind: str, x: int, y: int) -> bool:
        changed = self._game.play(kind, x, y)
        if changed:
            self._moves.append((kind, x, y))
        return changed

    def open(self, x: int, y: int) -> bool:
        """Opens a cell, and the area behind it if it shows 0."""
        return self._play("open", x, y)

    def flag(self, x: int, y: int) -> bool:
        """Puts a flag on a closed cell, or takes it off."""
        return self._play("flag", x, y)

    def chord(self, x: int, y: int) -> bool:
        """On a number with that many flags around it, opens its other neighbours."""
        return self._play("chord", x, y)

    @property
    def status(self) -> Status:
        return cast(Status, self._game.status())

    @property
    def safe_left(self) -> int:
        """The number of safe cells still to open."""
        return self._game.safe_left()

    @property
    def board(self) -> NDArray[np.int8]:
        """What the player sees, as a new array."""
        return array(self._game.board())

    @property
    def solution(self) -> NDArray[np.int8] | None:
        """Each cell's number or `MINE`, once the mines are dealt. It is for labels: a player must not look."""
        grid = self._game.solution()
        return None if grid is None else array(grid)

    def __str__(self) -> str:
        return self._game.text()

    def __repr__(self) -> str:
        return f"<Game {self.width}x{self.height}x{self.mines}, seed {self.seed}: {self.status}>"

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy(), _moves=self._moves.copy())
        return twin

    def copy(self) -> "Game":
        """The same game, to play on separately."""
        return copy.copy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_game": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._game = self._start()
        for move in self._moves:
            self._game.play(*move)


class Env:
    """Games for training an agent, with the `reset` and `step` of Gymnasium.

    An action is a cell to open, as `y * width + x`. The reward is 1 for a win and 0 otherwise, so its mean is the win
    rate. The info holds the `action_mask` of the hidden cells; any other action changes nothing.
    """

    def __init__(self, level: Level = "beginner", seed: int | None = None, *, rules: Rules = "classic") -> None:
        self._level = level
        self._seeds = random.Random(checked(seed))
        self.game = Game(level, self._seeds.getrandbits(64), rules=rules)

    def reset(self, *, seed: int | None = None) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Starts the next game. A seed starts its series of games again."""
        if seed is not None:
            self._seeds.seed(checked(seed))
        self.game = Game(self._level, self._seeds.getrandbits(64), rules=self.game.rules)
        return self._observe()

    def step(self, action: int) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        """Returns the board, the reward, whether the game is over, False for truncation, and the info."""
        if self._is_over():
            raise _native.Error("the game is over: call reset()")
        y, x = divmod(operator.index(action), self.game.width)
        self.game.open(x, y)
        board, info = self._observe()
        return board, float(self.game.status == "won"), self._is_over(), False, info

    def _is_over(self) -> bool:
        return self.game.status != "playing"

    def _observe(self) -> tuple[NDArray[np.int8], dict[str, Any]]:
        board = self.game.board
        return board, {"action_mask": board.ravel() == HIDDEN}


def array(grid: tuple[bytearray, tuple[int, int]]) -> NDArray[np.int8]:
    codes, shape = grid
    return np.ndarray(shape, np.int8, codes)


def level_text(level: Level) -> str:
    return level if isinstance(level, str) else "x".join(map(str, level))


def checked(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(40)
    if not 0 <= operator.index(seed) < 2**64:
        raise _native.Error(f"a seed is from 0 to 2**64 - 1, not {seed}")
    return operator.index(seed)
