"""Backups when the computer's clock is wrong."""

import shutil
import time

import pytest

from gmdesk.games.registry import (
    open_campaign,
)
from gmdesk.storage import backups
from tests.storage.crashing import play

YEAR = 365 * 24 * 3600


@pytest.fixture
def move_clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


def clock_in(backup):
    with open_campaign(backup.path, write=False) as campaign:
        return campaign.table.clock


def clocks(path):
    return [clock_in(backup) for backup in backups.listed(path)]


@pytest.mark.parametrize("ahead", [1, backups.KEPT])
def test_backups_keep_the_order_of_their_making(move_clock, campaign_file, ahead):
    path = campaign_file("d4", sample=True)
    for night in range(ahead + 3):
        move_clock(-YEAR if night == ahead else backups.NIGHT + 1)
        play(path, "wait 1")
    newest_first = list(range(ahead + 2, -1, -1))[: backups.KEPT]
    assert clocks(path) == newest_first
    move_clock(2 * YEAR)
    assert (clocks(path), clock_in(backups.newest_good(path))) == (newest_first, ahead + 2)


@pytest.mark.parametrize("ahead", [1, backups.KEPT])
def test_the_first_releases_backups_dated_ahead_are_the_oldest(move_clock, campaign_file, ahead):
    path = campaign_file("d4", sample=True)
    folder = backups.folder_of(path)
    folder.mkdir(parents=True)
    for number in range(ahead):
        shutil.copyfile(path, folder / f"{round((time.time() + YEAR + number) * 1e6)}-{number:x}.gmdesk")
    play(path, "wait 1")
    (made,) = [backup for backup in backups.listed(path) if not backup.is_dated_ahead]
    made.path.unlink()
    shutil.copyfile(path, folder / f"{round(time.time() * 1e6)}-abc.gmdesk")
    assert clock_in(backups.newest_good(path)) == 1
    for _ in range(2):
        move_clock(backups.NIGHT + 1)
        play(path, "wait 1")
    assert clocks(path)[:4] == [2, 1, 1, 0]


def test_a_clock_set_back_while_the_campaign_is_open(move_clock, campaign):
    playing = campaign("d4", sample=True)
    for seconds in (0, 60, -YEAR, 60, backups.NIGHT):
        move_clock(seconds)
        playing.run("wait 1")
    assert clocks(playing.path) == [4, 2, 0]


def test_a_night_passes_even_if_the_clock_is_set_back_by_as_much(move_clock, campaign, monkeypatch):
    playing = campaign("d4", sample=True)
    playing.run("wait 1")
    later = time.monotonic() + backups.NIGHT + 1
    monkeypatch.setattr(time, "monotonic", lambda: later)
    playing.run("wait 1")
    playing.run("wait 1")
    assert clocks(playing.path) == [1, 0]


def test_opening_again_on_the_same_night_makes_no_second_backup(campaign_file):
    path = campaign_file("d4", "wait 1", sample=True)
    play(path, "wait 1")
    assert clocks(path) == [0]
