"""What keeps a save, a rescue or a backup from doing harm."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from gmdesk.games.registry import (
    create_campaign,
    open_campaign,
)
from gmdesk.storage import backups, log, savefile, schema
from gmdesk.storage.failures import Busy, Damaged, FileTrouble
from gmdesk.storage.writing import write_whole
from rules.refusal import Refusal
from tests.storage.crashing import PAGE, crash, kept, play, put


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as database:
        database.execute(statement)


def scribble_on_the_pictures(path):
    """Opening a campaign does not read that table."""
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'pictures'").fetchone()
    whole = path.read_bytes()
    path.write_bytes(whole[: (page - 1) * PAGE] + b"\xff" * PAGE + whole[page * PAGE :])


def test_exactly_the_stated_number_of_steps_can_be_undone(campaign, monkeypatch):
    monkeypatch.setattr(savefile, "UNDO_STEPS", 3)
    playing = campaign("d4", *["wait 1"] * 5, *["undo"] * 3)
    assert (playing.table.clock, playing.would("undo")) == (2, None)


def test_a_removal_its_undo_and_its_redo_are_each_saved(campaign):
    playing = campaign("d4", "pc Ann", "pc Bob", "log hello")
    for line in ("remove Bob", "undo", "redo"):
        earlier, names = playing.table, list(playing.table.combatants)
        playing.run(line)
        assert list(earlier.combatants) == names
        with open_campaign(playing.path, write=False) as saved:
            assert saved.table == playing.table


def test_redo_brings_its_lines_back(campaign):
    assert [entry.undone for entry in campaign("d4", "wait 1", "undo", "redo").log(9)] == [False]


def test_a_reader_neither_writes_nor_sees_a_write(campaign_file):
    path = campaign_file("d4", "wait 1")
    with open_campaign(path, write=False) as reader:
        with pytest.raises(FileTrouble, match="only for reading"):
            reader.run("wait 1")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            alter(path, "DELETE FROM log")


def test_an_undo_that_cannot_be_saved_is_not_shown(campaign):
    playing = campaign("d4", "wait 1")
    playing.path.write_bytes(b"")
    with pytest.raises(FileTrouble):
        playing.undo()
    assert playing.table.clock == 1


def test_play_goes_on_once_the_right_file_is_back(campaign, campaign_file):
    playing = campaign("d4", "wait 1")
    right = playing.path.read_bytes()
    put(campaign_file("d4", "wait 9"), playing.path, "overwrite")
    before = backups.listed(playing.path)
    with pytest.raises(FileTrouble):
        playing.file.back_up()
    assert backups.listed(playing.path) == before
    playing.path.write_bytes(right)
    playing.run("wait 1")
    assert playing.table.clock == 2


def test_a_copy_keeps_undo_but_a_rescue_keeps_nothing_stale(campaign, tmp_path):
    playing = campaign("d4", "pc Ann", "pc Bob")
    playing.file.back_up()
    playing.run("remove Bob")
    playing.save_copy(tmp_path / "copy.gmdesk")
    playing.path.write_bytes(b"gone")
    playing.save_copy(tmp_path / "rescue.gmdesk")
    with open_campaign(tmp_path / "copy.gmdesk") as copy, open_campaign(tmp_path / "rescue.gmdesk") as rescue:
        assert copy.table == rescue.table == playing.table
        assert (copy.would("undo"), rescue.would("undo"), rescue.would("redo")) == ("remove", None, None)


def test_a_campaign_that_cannot_be_made_leaves_no_file(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("no space left")

    monkeypatch.setattr(log, "append", fail)
    with pytest.raises(FileTrouble):
        create_campaign(tmp_path / "x.gmdesk", "d4")
    assert not list(tmp_path.glob("x.*"))


def test_a_missing_record_is_damage_and_the_file_is_left_free_to_restore(campaign_file):
    path = campaign_file("d4", "wait 1", sample=True)
    alter(path, "DELETE FROM records WHERE key = 'combatants/1'")
    with pytest.raises(Damaged) as held:
        open_campaign(path)
    backups.restore(path, backups.newest_good(path))
    assert path.name in str(held.value)
    play(path, "wait 1")


def test_a_journal_from_before_a_migration_is_not_applied_after_it(campaign_file, monkeypatch):
    path = campaign_file("d4", "wait 1")
    other = shutil.copyfile(path, path.with_name("other.gmdesk"))
    crash(path, "wait 1")
    monkeypatch.setitem(schema.MIGRATIONS, schema.FORMAT, lambda database: database.execute("CREATE TABLE more (x)"))
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    play(other)
    migrated = other.read_bytes()
    put(other, path, "rename")
    open_campaign(path, write=False).close()
    assert path.read_bytes() == migrated
    assert kept(path)


def test_a_file_set_aside_is_neither_rolled_away_nor_offered_as_the_newest(campaign, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    playing = campaign("d4", "wait 1", sample=True)
    playing.set_aside()
    aside, nightly = backups.listed(playing.path)
    assert backups.newest_good(playing.path) == nightly
    for _ in range(3):
        playing.run("wait 1")
        playing.file.back_up()
    assert backups.listed(playing.path)[2:] == [aside]


def test_nothing_is_restored_over_an_open_campaign_or_from_a_damaged_backup(campaign):
    playing = campaign("d4", "wait 1", sample=True)
    before, (backup,) = playing.path.read_bytes(), backups.listed(playing.path)
    with pytest.raises(Busy):
        backups.restore(playing.path, backup)
    playing.close()
    scribble_on_the_pictures(backup.path)
    with pytest.raises(FileTrouble, match="backup is damaged"):
        backups.restore(playing.path, backup)
    assert playing.path.read_bytes() == before


def test_an_unchanged_campaign_is_not_backed_up_twice(campaign):
    playing = campaign("d4", "wait 1")
    playing.file.back_up()
    playing.file.back_up()
    assert len(backups.listed(playing.path)) == 1


def test_campaigns_of_one_name_have_their_own_backups(campaign_file, tmp_path):
    path = campaign_file("d4", "wait 1", sample=True)
    assert (len(backups.listed(path)), backups.listed(tmp_path / "elsewhere" / path.name)) == (1, [])


def test_an_export_never_writes_over_a_campaign(campaign_file):
    path = campaign_file("d4")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="never writes over"):
        write_whole(path, b"{}")
    assert path.read_bytes() == before
