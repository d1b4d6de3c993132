"""Real worker processes, playing a part of a forecast."""

import os
import pickle
import subprocess
import sys
import time

import pytest

from gmdesk.model import forecast_workers
from gmdesk.model.forecast import MARGIN, STEP, Fights
from gmdesk.model.forecast_batches import BATCH, Setup, dice_for
from gmdesk.model.forecast_workers import Workers
from rules.views.forecast import FIGHTS, Forecaster


@pytest.fixture
def started(monkeypatch):
    """The processes that are started, on three cores."""
    processes, start = [], forecast_workers._start

    def start_and_note():
        processes.append(start())
        return processes[-1]

    monkeypatch.setattr(forecast_workers, "_start", start_and_note)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    return processes


@pytest.fixture
def workers(started):
    pool = Workers()
    yield pool
    pool.stop()
    assert all(process.returncode is not None for process in started)


def wait_until(reached):
    end = time.monotonic() + 60
    while not reached():
        assert time.monotonic() < end
        time.sleep(0.01)


def forecast(playing, wanted=None, workers=None, first=lambda fights: None, seed=1):
    """`first` is called after the first batch that this process plays."""
    fights, waiting = Fights(playing.game, playing.table, seed=seed, wanted=wanted), [first]
    fights.play(lambda: False, lambda: waiting and waiting.pop()(fights), workers)
    assert fights.complete
    return fights.so_far()


def let_them_play(count):
    return lambda fights: wait_until(lambda: fights.played > count)


def test_the_same_workers_give_each_forecast_the_figures_of_one_core(campaign, workers, started):
    for game, seed in (("cypher", 1), ("d4", 2)):
        playing = campaign(game, sample=True)
        assert forecast(playing, 70, workers, let_them_play(40), seed) == forecast(playing, 70, seed=seed)
    assert [process.poll() for process in started] == [None, None]


def test_it_stops_at_the_margin_however_far_the_workers_have_run_ahead(campaign, workers):
    playing = campaign("d4", "pc Harran", "foe Rat hp=1")
    result = forecast(playing)
    assert max(result.win.margin, result.anyone_down.margin) <= MARGIN
    assert result.fights < FIGHTS / 2
    shorter = Fights(playing.game, playing.table)
    shorter.play(lambda: shorter.played == result.fights - STEP)
    assert max(shorter.so_far().win.margin, shorter.so_far().anyone_down.margin) > MARGIN
    assert forecast(playing, None, workers, let_them_play(result.fights + STEP)) == result
    assert forecast(playing, result.fights + 3 * STEP).fights == result.fights + 3 * STEP


def test_a_forecast_that_was_given_up_leaves_nothing_in_the_next(campaign, workers, started):
    easy, hard = campaign("d4", "pc Harran", "foe Rat hp=1"), campaign("cypher", sample=True)
    fights = Fights(easy.game, easy.table, wanted=1_000_000)
    fights.play(lambda: fights.played > BATCH, lambda: let_them_play(BATCH)(fights), workers)
    assert not fights.complete
    assert forecast(hard, 60, workers, let_them_play(30)) == forecast(hard, 60)
    assert len(started) == 2


def test_the_fights_of_workers_that_die_are_still_played_and_the_workers_replaced(campaign, workers, started):
    playing = campaign("d4", sample=True)

    def kill_them_in_mid_batch(fights):
        let_them_play(BATCH)(fights)
        for process in started:
            process.kill()
            process.wait()

    assert forecast(playing, 200, workers, kill_them_in_mid_batch) == forecast(playing, 200)
    forecast(playing, 1, workers)
    assert len(started) == 4


def test_a_worker_that_never_answers_holds_up_nothing_and_is_stopped(campaign, workers, monkeypatch):
    command = [sys.executable, "-c", "import sys; sys.stdin.buffer.read()"]
    silent = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    monkeypatch.setattr(forecast_workers, "_start", lambda: silent)
    monkeypatch.setattr(forecast_workers, "GRACE_SECONDS", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    assert forecast(campaign("d4", sample=True), 50, workers).fights == 50
    wait_until(lambda: silent.poll() is not None)


def test_it_does_without_workers_that_cannot_start(campaign, workers, started, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert (forecast(campaign("d4", sample=True), 20, workers).fights, started) == (20, [])


def test_the_command_itself_is_the_worker_of_the_self_contained_app_and_ends_with_its_input(campaign):
    playing = campaign("d4", sample=True)
    forecaster = Forecaster(playing.game, playing.game.tactics(), playing.table, dice_for(1, 0).random)
    command = [sys.executable, "-m", "gmdesk", "forecast", "--worker"]
    setup, batch = Setup(forecaster, 7, side_by_side=True), range(3, 7)
    done = subprocess.run(command, input=pickle.dumps(setup) + pickle.dumps(batch), capture_output=True, check=True)
    assert pickle.loads(done.stdout) == (batch, setup.play(batch, lambda: False))
