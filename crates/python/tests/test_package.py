"""The package, checked against brute force and against the program, which $MINEFINDER names."""

import itertools
import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import minefinder as mf
import numpy as np
import pytest

TEXT = "6x2x3\nHHHHHH\n121111"


def program(*arguments):
    return json.loads(subprocess.run([os.environ["MINEFINDER"], *arguments], capture_output=True, check=True).stdout)


def test_every_form_of_a_position_gives_the_programs_answer(tmp_path):
    path = tmp_path / "position.txt"
    path.write_text(TEXT.replace("\n", "\r\n"), encoding="utf-16")
    expected = program("analyze", path, "--json")
    assert set(mf.Analysis.__annotations__) == set(expected)
    numbers = [1, 2, 1, 1, 1, 1]
    grids = [[[hidden] * 6, numbers] for hidden in (mf.HIDDEN, 10, -1.0, None, "H")]
    arrays = [np.array(grids[0], np.int8), np.asfortranarray(grids[1]), np.array(grids[2])]
    for source in [TEXT, TEXT.encode(), path, str(path), ("HHHHHH", "121111"), *grids, *arrays]:
        assert vars(mf.analyze(source, 3)) == expected
        np.testing.assert_array_equal(mf.odds(source, 3), mf.analyze(TEXT).odds)


def test_a_picture_is_read_from_its_bytes():
    picture = Path(__file__).parents[3] / "page/examples/stuck.png"
    assert mf.analyze(picture.read_bytes()).rows == program("analyze", picture, "--json")["rows"]
    with pytest.raises(mf.Error, match="analyze"):
        mf.odds(picture)


def test_odds_are_those_of_counting_every_layout():
    for seed in range(20):
        game = mf.Game((4, 4, 4), seed)
        game.open(1, 1)
        board = game.board
        fits = []
        for mines in itertools.combinations(np.flatnonzero(board < 0), 4):
            layout = np.isin(np.arange(16), mines).reshape(4, 4)
            if all(
                layout[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].sum() == board[y, x]
                for y, x in np.argwhere(board >= 0)
            ):
                fits.append(layout)
        np.testing.assert_allclose(mf.odds(game), np.where(board < 0, np.mean(fits, axis=0), np.nan))


def test_a_seed_deals_the_programs_board():
    board = mf.deal("expert", 7, no_guess=True, three_bv=(150, 160))
    dealt = program("generate", "--level", "expert", "--seed", "7", "--no-guess", "--3bv", "150..160", "--json")
    assert np.argwhere(board.mines)[:, ::-1].tolist() == dealt["mines"]
    assert (list(board.start), board.three_bv) == (dealt["start"], dealt["3bv"])
    game = mf.Game(board)
    game.open(*board.start)
    while game.status == "playing":
        decision = mf.decide(game)
        assert not decision.guess
        for cell in decision.open:
            game.open(*cell)
    assert game.status == "won"


def test_copies_and_pickles_go_their_own_way():
    game = mf.Game("expert", 3, rules="modern")
    assert game.solution is None and game.open(5, 5) and game.flag(29, 0) and game.board[0, 29] == mf.FLAG
    for twin in (game.copy(), pickle.loads(pickle.dumps(game))):
        assert str(twin) == str(game)
        twin.open(*np.argwhere(twin.solution == mf.MINE)[-1, ::-1])
        assert (twin.status, game.status) == ("lost", "playing")


def test_the_mean_reward_is_the_win_rate():
    env, rewards = mf.Env("beginner", 1), []
    for _ in range(100):
        (board, info), over = env.reset(), False
        while not over:
            action = np.nanargmin(mf.odds(board, 10))
            assert info["action_mask"][action]
            board, reward, over, _, info = env.step(action)
        rewards.append(reward)
    assert 0.8 < np.mean(rewards) < 1


def test_other_threads_run_while_it_thinks():
    # No thread is made to yield, so this one runs before the worker ends only if the solver lets go of the lock.
    seen, stop = [], []

    def think():
        for _ in range(100_000):
            if stop:
                return
            mf.odds(["HHHHHH", "121111"], 3)
        seen.append("never interrupted")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    worker = threading.Thread(target=think)
    worker.start()
    stop.append(True)
    worker.join()
    sys.setswitchinterval(interval)
    assert not seen


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: mf.odds(["H1H1H"], 3), mf.ImpossiblePosition, "from 1 to 2 mines"),
        (lambda: mf.analyze("3x1x1/H3H"), mf.ImpossiblePosition, "3"),
        (lambda: mf.odds(["H1"]), mf.Error, "total is missing"),
        (lambda: mf.odds(["H1"], -1), mf.Error, "mines=-1"),
        (lambda: mf.odds([[1, 9]], 1), mf.Error, r"9 at \(1, 0\)"),
        (lambda: mf.odds(np.array([[1], [257]]), 1), mf.Error, r"257 at \(0, 1\)"),
        (lambda: mf.odds([[1, -1], [1]], 1), mf.Error, "row 1 has 1 cells"),
        (lambda: mf.odds([], 1), mf.Error, "no rows"),
        (lambda: mf.odds(np.zeros((300, 3), int), 1), mf.Error, "256"),
        (lambda: mf.analyze(np.zeros((90, 90, 3), np.uint8)), mf.Error, "board"),
        (lambda: mf.analyze("no-such.png"), FileNotFoundError, "no-such.png"),
        (lambda: mf.analyze(3), TypeError, "not int"),  # type: ignore[arg-type]
        (lambda: mf.decide(TEXT, strength="best"), mf.Error, "not a strength"),  # type: ignore[arg-type]
        (lambda: mf.deal("9x9x99"), mf.Error, "at most 80"),
        (lambda: mf.deal(seed=-1), mf.Error, "a seed is"),
        (lambda: mf.Game().open(-1, 0), mf.Error, "off the 9x9 board"),
    ],
)
def test_an_exception_names_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
