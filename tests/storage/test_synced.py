"""Journals that a crash left, beside their own file or one that a sync tool has put there."""

import json
import platform
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gmdesk.games.registry import (
    load_game,
    open_campaign,
)
from gmdesk.model import campaign_files
from gmdesk.storage import backups, neighbours, recovery, revisions, rollback_journal
from gmdesk.storage.failures import FileTrouble, Replaced
from tests.storage.crashing import PAGE, crash, journal_of, kept, play, put

LONG = "log " + "x" * 15_000


@pytest.fixture
def path(campaign_file):
    return campaign_file("d4", "wait 5", "damage Bryn 1", "wait 2", "undo", sample=True)


@pytest.fixture
def first_release(monkeypatch):
    """Its revisions have no nonce."""
    monkeypatch.setattr(rollback_journal, "nonce", lambda campaign: None)


def newer_copy(path, writes):
    other = shutil.copyfile(path, path.with_name("elsewhere.gmdesk"))
    play(other, *["wait 1"] * writes)
    return other


def each_moment(path, line):
    """Leaves the file as a kill would after each page that the line writes. Yields the file before and after."""
    before, after, journal = crash(path, line)
    for written in range(0, len(after) + 1, PAGE):
        for each in kept(path):
            each.unlink()
        path.write_bytes(after[:written] + before[written:])
        journal_of(path).write_bytes(journal)
        yield before, after


@pytest.mark.parametrize("line", [LONG, "damage Bryn 1", "undo", "redo"], ids=lambda line: line[:6])
def test_a_commit_cut_short_at_any_page_is_rolled_back_without_a_word(path, line):
    for before, _ in each_moment(path, line):
        campaign_files.game_of(path)
        assert path.read_bytes() == before
        assert (journal_of(path).exists(), neighbours.notices(path)) == (False, [])


@pytest.mark.parametrize("line", [LONG, "damage Bryn 1", "undo", "redo"], ids=lambda line: line[:6])
def test_the_first_releases_commit_is_never_left_half_done(first_release, path, line):
    for before, after in each_moment(path, line):
        found = path.read_bytes()
        campaign_files.game_of(path)
        assert path.read_bytes() == (after if found == after else before)
        assert {before, found} <= {each.read_bytes() for each in (path, *kept(path))} or found[PAGE:] == before[PAGE:]
        assert not journal_of(path).exists()


def test_a_commit_too_large_for_the_cache_is_rolled_back(path):
    play(path, *[LONG] * 8)
    before = path.read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 2; BEGIN")
        revisions.advance(database, path)
        database.execute("UPDATE log SET text = upper(text)")
        found, journal = path.read_bytes(), journal_of(path).read_bytes()
    assert journal.count(rollback_journal.MAGIC) > 1
    assert rollback_journal.rolled_back(found, journal) == before != found
    path.write_bytes(found)
    journal_of(path).write_bytes(journal)
    campaign_files.game_of(path)
    assert (path.read_bytes(), kept(path)) == (before, [])


@pytest.mark.parametrize("how", ["rename", "overwrite"])
@pytest.mark.parametrize("writes", [1, 2, 30])
@pytest.mark.parametrize("line", [LONG, "damage Bryn 1"], ids=["long", "short"])
def test_a_newer_copy_is_untouched_and_the_journal_is_kept(gmdesk, path, how, writes, line):
    other = newer_copy(path, writes)
    newer, journal = other.read_bytes(), crash(path, line)[2]
    put(other, path, how)
    status, out, err = gmdesk("show", path, "--json")
    assert (status, path.read_bytes()) == (0, newer)
    assert json.loads(out)["log"]
    assert path.with_suffix(".kept-1.journal").read_bytes() == journal
    assert "campaign 1.kept-1.journal" in err


def test_a_copy_that_is_two_writes_on_leaves_no_doubt(path):
    other = newer_copy(path, 2)
    crash(path, "wait 3")
    put(other, path, "rename")
    campaign_files.game_of(path)
    assert [each.suffix for each in kept(path)] == [".journal"]


def test_a_copy_with_as_many_writes_is_noticed_while_open(path):
    other = newer_copy(path, 1)
    with open_campaign(path) as campaign:
        campaign.run("wait 3")
        put(other, path, "overwrite")
        with pytest.raises(Replaced):
            campaign.file.check()


USES = {
    "list": campaign_files.game_of,
    "check": lambda path: campaign_files.is_readable(path, load_game),
    "duplicate": campaign_files.duplicate,
    "trash": campaign_files.require_closed,
    "open": lambda path: open_campaign(path).close(),
}


@pytest.mark.parametrize("use", USES)
def test_every_use_tells_its_own_journal_from_another(path, use):
    other = newer_copy(path, 3)
    newer, before = other.read_bytes(), crash(path, LONG)[0]
    USES[use](path)
    assert (path.read_bytes(), kept(path)) == (before, [])
    crash(path, LONG)
    put(other, path, "rename")
    USES[use](path)
    assert (path.read_bytes(), len(kept(path)), journal_of(path).exists()) == (newer, 1, False)


def test_an_import_leaves_the_other_campaign_whole_and_says_so(gmdesk, path, campaign_file):
    other = newer_copy(path, 3)
    newer = other.read_bytes()
    crash(path, LONG)
    put(other, path, "overwrite")
    assert "kept-1.journal" in gmdesk("import", campaign_file("d4"), path)[2]
    assert path.read_bytes() == newer


def test_a_rename_rolls_back_first_and_takes_what_was_kept_along(path):
    path.with_suffix(".kept-1.journal").write_text("earlier")
    before = crash(path, LONG)[0]
    renamed = campaign_files.rename(path, "Other")
    assert renamed.read_bytes() == before
    assert [each.read_text() for each in kept(renamed)] == ["earlier"]


def test_a_restore_sets_the_whole_old_file_aside(path):
    before = crash(path, LONG)[0]
    backups.restore(path, backups.newest_good(path))
    assert (backups.listed(path)[0].path.read_bytes(), journal_of(path).exists()) == (before, False)


@pytest.mark.parametrize("content", [b"", b"my notes\n" * 900], ids=["empty", "text"])
def test_a_journal_outlasts_a_file_that_is_no_campaign(path, content):
    journal = crash(path, LONG)[2]
    for _ in range(2):
        path.write_bytes(content)
        journal_of(path).write_bytes(journal)
        assert not campaign_files.is_readable(path, load_game)
    assert (path.read_bytes(), [each.read_bytes() for each in kept(path)]) == (content, [journal, journal])


def test_a_garbled_journal_is_not_applied(path):
    before, _, journal = crash(path, LONG)
    for garbled in (journal[:9], b"junk" * 999, journal[:16] + b"\xff" * 12, journal[:16] + bytes(4) + journal[20:]):
        path.write_bytes(before)
        journal_of(path).write_bytes(garbled)
        assert campaign_files.is_readable(path, load_game)
        assert path.read_bytes() == before


def test_a_repacked_copy_of_the_same_revision_is_untouched(path):
    play(path, *[LONG] * 3, "undo", "undo", "undo", "wait 1")
    other = newer_copy(path, 0)
    with closing(sqlite3.connect(other)) as database:
        database.execute("VACUUM")
    repacked = other.read_bytes()
    crash(path, LONG)
    put(other, path, "rename")
    assert campaign_files.is_readable(path, load_game)
    assert path.read_bytes() == repacked


@pytest.mark.parametrize("use", [lambda open: open.log(1), lambda open: open.run("wait 1")], ids=["read", "write"])
def test_a_journal_that_arrives_while_the_file_is_open_is_not_applied(path, use):
    journal = crash(newer_copy(path, 0), LONG)[2]
    with open_campaign(path) as campaign:
        for _ in range(3):
            campaign.run("wait 1")
        journal_of(path).write_bytes(journal)
        use(campaign)
    with open_campaign(path) as again:
        assert (again.table, len(kept(path))) == (campaign.table, 1)


WRITER = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA cache_size = 2; BEGIN; UPDATE campaign SET revision = 7")
database.execute("INSERT INTO pictures VALUES ('large', zeroblob(900000))")
print(flush=True)
input()
database.execute("COMMIT")
"""


def test_a_live_writers_journal_is_left_alone(path, monkeypatch):
    monkeypatch.setattr(recovery, "PATIENCE", 0.05)
    with subprocess.Popen(
        [sys.executable, "-c", WRITER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        journal = journal_of(path).read_bytes()
        with pytest.raises(FileTrouble, match="another program is holding it"):
            campaign_files.game_of(path)
        assert (journal_of(path).read_bytes(), kept(path)) == (journal, [])
        writer.communicate(b"\n")
    with open_campaign(path) as campaign:
        assert len(campaign.file.picture("large")) == 900_000


def test_a_copy_that_lands_between_the_check_and_the_write_is_not_written(path, monkeypatch):
    other = newer_copy(path, 2)
    with open_campaign(path) as campaign:
        monkeypatch.setattr(backups.Schedule, "begins_night", lambda _: put(other, path, "overwrite"))
        with pytest.raises(Replaced):
            campaign.run("wait 1")
    assert path.read_bytes() == other.read_bytes()


@pytest.mark.parametrize(
    "mark",
    [
        " (Ann's conflicted copy 2026-03-01)",
        " (conflicted copy 2026-03-01 201500)",
        " (In Konflikt stehende Kopie von Ann 2026-03-01)",
        "_conflict-20260301-201500",
        ".sync-conflict-20260301-201500-ABCDEF7",
        "-DESKTOP-4F7K2QX",
        "-Ann’s MacBook Air",
        "-attic-2",
    ],
)
def test_a_conflicted_copy_is_named_on_standard_error(gmdesk, path, mark, monkeypatch):
    monkeypatch.setattr(platform, "node", lambda: "attic.local")
    for other in (" copy", "-2", " (old)", "-finale", f"0{mark}"):
        path.with_stem(path.stem + other).touch()
    status, out, err = gmdesk("show", path, "--json")
    assert (status, err) == (0, "")
    copy = shutil.copyfile(path, path.with_stem(path.stem + mark))
    status, same, err = gmdesk("show", path, "--json")
    assert (status, same, err.count("\n")) == (0, out, 1)
    assert copy.name in err


@pytest.mark.skipif(sys.platform == "win32", reason="Only an administrator may make links.")
@pytest.mark.parametrize("linked", ["file", "folder"])
def test_a_journal_is_found_through_a_link(path, tmp_path_factory, linked):
    journal_of(path).write_bytes(crash(path, "wait 1")[2])
    link = tmp_path_factory.mktemp("elsewhere") / "link.gmdesk"
    link.symlink_to(path if linked == "file" else path.parent)
    assert rollback_journal.is_complete(link if linked == "file" else link / path.name)
