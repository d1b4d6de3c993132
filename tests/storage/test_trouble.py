"""Full disks, read-only folders, vanished files, damage, backups and migrations."""

import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from gmdesk.cli.report import report
from gmdesk.games.registry import (
    open_campaign,
)
from gmdesk.model import campaign_files
from gmdesk.storage import backups, log, schema
from gmdesk.storage.failures import FileTrouble
from rules.campaign.notebook import pages
from tests.storage.crashing import takes_an_open_file_away


def fill_the_disk(campaign, other):
    with campaign.file.reading() as database:
        database.execute("PRAGMA max_page_count = 1")


def forbid_writing(campaign, other):
    """Permissions would not stop a test that runs as root."""
    with campaign.file.reading() as database:
        database.execute("PRAGMA query_only = ON")


TROUBLES = {
    "disk is full": fill_the_disk,
    "read-only": forbid_writing,
    "removed": lambda campaign, other: campaign.path.unlink(),
    "replaced": lambda campaign, other: other.replace(campaign.path),
    "changed by something else": lambda campaign, other: shutil.copyfile(other, campaign.path),
    "damaged": lambda campaign, other: campaign.path.write_bytes(campaign.path.read_bytes()[:9000]),
}
TAKEN_AWAY = ("removed", "replaced")


@pytest.mark.parametrize("cause", ["read-only", "damaged"])
def test_typing_that_could_not_be_saved_is_in_the_copy(campaign, tmp_path, cause):
    playing = campaign("d4", "page Mill")
    TROUBLES[cause](playing, None)
    with pytest.raises(FileTrouble, match=cause):
        playing.keep_typing(pages.named(playing.table, "Mill"), "The wheel")
    playing.save_copy(tmp_path / "elsewhere.gmdesk")
    with open_campaign(tmp_path / "elsewhere.gmdesk") as copy:
        assert pages.named(copy.table, "Mill").text == "The wheel"


@pytest.mark.parametrize(
    "cause",
    [pytest.param(cause, marks=takes_an_open_file_away) if cause in TAKEN_AWAY else cause for cause in TROUBLES],
)
def test_a_failed_write_changes_nothing_and_play_goes_on_in_a_copy(campaign, campaign_file, tmp_path, cause):
    playing, other = campaign("d4", "wait 5", sample=True), campaign_file("d4", "wait 9", sample=True)
    playing.run("wait 1")
    table, heard = playing.table, []
    playing.listeners.append(heard.append)
    TROUBLES[cause](playing, other)
    on_disk = playing.path.exists() and playing.path.read_bytes()
    with pytest.raises(FileTrouble, match=cause):
        playing.run("log " + "x" * 19_000)
    assert (playing.table, heard) == (table, [])
    assert on_disk == (playing.path.exists() and playing.path.read_bytes())
    playing.save_copy(tmp_path / "elsewhere.gmdesk")
    with open_campaign(tmp_path / "elsewhere.gmdesk") as copy:
        assert copy.table == table
        assert "joins the party" in report(copy)["log"][0]["text"]
        copy.run("wait 1")


def test_a_save_that_fails_half_way_leaves_nothing_behind_and_the_next_one_works(campaign, monkeypatch):
    playing = campaign("d4", "wait 1", "wait 2", "undo")

    def fail(*_):
        raise OSError("no space left")

    with monkeypatch.context() as broken, pytest.raises(FileTrouble, match="no space"):
        broken.setattr(log, "append", fail)
        playing.run("wait 4")
    assert playing.would("redo") == "wait"
    playing.run("wait 8")
    with open_campaign(playing.path, write=False) as saved:
        assert saved.table.clock == 9


def test_a_truncated_or_scribbled_file_is_never_written(campaign_file):
    path = campaign_file("cypher", *[f"log {'x' * 900}"] * 30, sample=True)
    whole, chance = path.read_bytes(), random.Random(3)
    spoiled = [whole[: chance.randrange(len(whole))] for _ in range(20)] + [whole[:-1]]
    spoiled += [whole[:start] + b"\xff" * 4096 + whole[start + 4096 :] for start in range(0, 6 * 4096, 4096)]
    for content in spoiled:
        path.write_bytes(content)
        with pytest.raises(FileTrouble, match=r"damaged|not a gmdesk"), open_campaign(path) as campaign:
            campaign.run("wait 1")
        assert path.read_bytes() == content


@pytest.fixture
def next_night(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda: now.append(now.pop() + backups.NIGHT + 1)


def clocks(path):
    found = []
    for backup in backups.listed(path):
        with open_campaign(backup.path, write=False) as campaign:
            found.append(campaign.table.clock)
    return found


def test_each_nights_first_change_is_backed_up_and_old_backups_roll_away(next_night, campaign):
    playing = campaign("d4", sample=True)
    for _ in range(backups.KEPT + 2):
        playing.run("wait 1")
        playing.run("wait 9")
        next_night()
    assert clocks(playing.path) == list(range(210, 10, -10))


def test_a_restore_keeps_the_file_that_it_replaces(campaign_file):
    path = campaign_file("d4", "wait 5", sample=True)
    before = path.read_bytes()
    backups.restore(path, backups.newest_good(path))
    with open_campaign(path) as campaign:
        assert campaign.table.clock == 0
    assert backups.listed(path)[0].path.read_bytes() == before


def test_the_newest_good_backup_skips_a_damaged_one(next_night, campaign):
    playing = campaign("d4", "wait 1", sample=True)
    next_night()
    playing.run("wait 1")
    newest, older = backups.listed(playing.path)
    newest.path.write_bytes(newest.path.read_bytes()[:5000])
    assert backups.newest_good(playing.path) == older


def test_backups_follow_a_rename(campaign_file):
    assert clocks(campaign_files.rename(campaign_file("d4", "wait 5", sample=True), "Other")) == [0]


def test_a_backup_that_fails_does_not_stop_play(campaign, data_folder):
    playing = campaign("d4", sample=True)
    data_folder.write_text("a file where the folder should be")
    playing.run("wait 1")
    assert (playing.table.clock, playing.file.warning[:9]) == (1, "No backup")


def test_a_migration_is_backed_up_first_and_a_reader_leaves_the_file_alone(campaign_file, monkeypatch):
    path = campaign_file("d4", "wait 5")
    before = path.read_bytes()
    old_format = schema.FORMAT
    monkeypatch.setattr(schema, "FORMAT", old_format + 1)
    monkeypatch.setitem(
        schema.MIGRATIONS, old_format, lambda database: database.execute("UPDATE steps SET label = 'nap'")
    )
    for write in (False, True):
        with open_campaign(path, write=write) as campaign:
            assert campaign.would("undo") == "nap"
        assert (path.read_bytes() != before) == write
    with closing(sqlite3.connect(backups.listed(path)[0].path)) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (old_format,)
