"""Real worker processes, playing a part of a forecast."""

import os
import pickle
import subprocess
import sys
import time

import pytest

from gmdesk.model import forecast, forecast_workers
from gmdesk.model.forecast import Fights
from gmdesk.model.forecast_workers import dice_for
from rules.views.forecast import Forecaster


@pytest.fixture
def workers(monkeypatch):
    """The processes that are started, on three cores and after the first fight."""
    started, start = [], forecast_workers._start

    def start_and_note():
        started.append(start())
        return started[-1]

    monkeypatch.setattr(forecast_workers, "_start", start_and_note)
    monkeypatch.setattr(forecast, "ALONE_SECONDS", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    return started


def wait_until(reached):
    end = time.monotonic() + 60
    while not reached():
        assert time.monotonic() < end
        time.sleep(0.01)


def alone(playing, wanted, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    fights = Fights(playing.game, playing.table, wanted=wanted)
    fights.play(lambda: False)
    return fights.so_far()


@pytest.mark.parametrize("game", ["cypher", "d4"])
def test_the_figures_are_the_same_on_any_number_of_cores(campaign, workers, monkeypatch, game):
    playing = campaign(game, sample=True)
    fights = Fights(playing.game, playing.table, wanted=60)

    def leave_half_to_the_workers():
        if workers:
            wait_until(lambda: fights.played > 30)

    fights.play(lambda: False, leave_half_to_the_workers)
    assert len(workers) == 2
    assert fights.so_far() == alone(playing, 60, monkeypatch)


def test_giving_up_ends_the_workers(campaign, workers):
    playing = campaign("d4", sample=True)
    fights = Fights(playing.game, playing.table, wanted=1_000_000)
    fights.play(lambda: fights.played > 5, lambda: workers and wait_until(lambda: fights.played > 5))
    assert [worker.returncode is not None for worker in workers] == [True, True]
    assert fights.played < 1_000_000


def test_fights_of_a_worker_that_dies_are_still_played(campaign, workers, monkeypatch):
    playing = campaign("d4", sample=True)
    fights = Fights(playing.game, playing.table, wanted=40)
    fights.play(lambda: False, lambda: workers and workers[0].kill())
    assert fights.so_far() == alone(playing, 40, monkeypatch)


def test_a_pipe_that_outlives_its_worker_holds_up_nothing(campaign, workers, monkeypatch):
    reading, writing = os.pipe()

    def start():
        process = subprocess.Popen(
            [sys.executable, "-c", "import sys; sys.stdin.buffer.read()"], stdin=subprocess.PIPE, stdout=writing
        )
        process.stdout = os.fdopen(reading, "rb")
        return process

    monkeypatch.setattr(forecast_workers, "_start", start)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    playing = campaign("d4", sample=True)
    fights = Fights(playing.game, playing.table, wanted=20)
    fights.play(lambda: False)
    os.close(writing)
    assert fights.played == 20


def test_it_does_without_workers_that_cannot_start(campaign, workers, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    playing = campaign("d4", sample=True)
    fights = Fights(playing.game, playing.table, wanted=20)
    fights.play(lambda: False)
    assert (fights.played, workers) == (20, [])


def test_the_command_itself_is_the_worker_of_the_self_contained_app(campaign):
    playing = campaign("d4", sample=True)
    forecaster = Forecaster(playing.game, playing.game.tactics(), playing.table, dice_for(1, 0).random)
    command = [sys.executable, "-m", "gmdesk", "forecast", "--worker"]
    done = subprocess.run(command, input=pickle.dumps((forecaster, 7, range(3, 4))), capture_output=True, check=True)
    assert pickle.loads(done.stdout) == {3: forecaster.play_one(dice_for(7, 3).random, lambda: False)}
