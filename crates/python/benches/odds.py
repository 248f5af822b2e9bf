"""Times the odds of expert positions beside ms_toollib's, both called from Python: `python odds.py`.

The positions are those at which the solver must guess in seeded games. Each time is the least of a few calls.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial

import minefinder as mf
import ms_toollib
import numpy as np

GAMES = 60
MINES = 99


def positions() -> list[mf.Game]:
    found = []
    for seed in range(GAMES):
        game = mf.Game("expert", seed, rules="modern")
        while game.status == "playing":
            decision = mf.decide(game)
            if decision.guess:
                found.append(game.copy())
            for cell in decision.open:
                game.open(*cell)
    return found


def seconds(call: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    return min(once() for _ in range(5))


def main() -> None:
    times: dict[str, list[float]] = {}
    for game in positions():
        board = game.board
        lists = np.where(board == mf.HIDDEN, 10, board).tolist()
        theirs = np.array(ms_toollib.cal_probability_onboard(lists, MINES)[0])
        assert np.allclose(mf.odds(board, MINES)[board < 0], theirs[board < 0], atol=1e-6), game
        calls: dict[str, Callable[[], object]] = {
            "ms_toollib, lists": partial(ms_toollib.cal_probability_onboard, lists, MINES),
            "minefinder, the same lists": partial(mf.odds, lists, MINES),
            "minefinder, an array": partial(mf.odds, board, MINES),
            "minefinder, text": partial(mf.odds, str(game)),
        }
        for name, call in calls.items():
            times.setdefault(name, []).append(seconds(call))
    peer = statistics.median(times["ms_toollib, lists"])
    for name, each in times.items():
        median = statistics.median(each)
        print(f"{name:28}{1e6 * median:8.1f} µs{peer / median:7.1f} times as fast, over {len(each)} positions")


if __name__ == "__main__":
    main()
