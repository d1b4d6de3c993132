"""Campaigns at paths that a URI could misread, and how their files are opened."""

import sqlite3
import sys
from pathlib import Path

import pytest

from gmdesk.games.registry import create_campaign, open_campaign
from gmdesk.model import campaign_files
from gmdesk.storage import backups, neighbours
from gmdesk.storage.sqlite_file import open_existing
from tests.storage.crashing import crash, kept, play


def with_two_slashes(path):
    """The same file, named as one on a network share is: on Windows, `\\\\?\\` stands where the server would."""
    return Path(f"\\\\?\\{path}" if sys.platform == "win32" else f"/{path}")


def test_a_campaign_is_played_at_a_path_that_begins_as_a_network_shares_does(tmp_path):
    path = tmp_path / "shared.gmdesk"
    create_campaign(with_two_slashes(path), "d4")
    play(with_two_slashes(path), "wait 5")
    with open_campaign(path) as campaign:
        assert campaign.table.clock == 5


def test_a_crash_is_recovered_from_at_such_a_path(campaign_file):
    path = campaign_file("d4")
    before = crash(path, "wait 5")[0]
    campaign_files.game_of(with_two_slashes(path))
    assert path.read_bytes() == before


@pytest.mark.parametrize("folder", ["100% #1", "a%2Fb", "x&mode=ro", "Été 龍"])
def test_a_folders_name_is_not_read_as_part_of_a_uri(tmp_path, folder):
    path = tmp_path / folder / "game.gmdesk"
    create_campaign(path, "d4")
    play(path, "wait 5")
    with open_campaign(path.rename(tmp_path / "moved.gmdesk")) as campaign:
        assert campaign.table.clock == 5


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(sqlite3.OperationalError):
        open_existing(tmp_path / "gone.gmdesk", "rw", 0)
    assert not (tmp_path / "gone.gmdesk").exists()


def test_a_commit_waits_for_the_disk_itself_even_on_macos(campaign):
    with campaign("d4").file.reading() as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)


def test_backups_and_kept_files_follow_a_rename_that_changes_only_the_case(campaign_file, monkeypatch):
    def resolve_as_windows_does(path):
        return next((each for each in path.parent.iterdir() if each.name.lower() == path.name.lower()), path)

    monkeypatch.setattr(Path, "resolve", resolve_as_windows_does)
    path = campaign_file("d4", "wait 5", sample=True)
    endings = (".kept-1.gmdesk", ".kept-1.journal", ".kept-2.journal")
    for ending in endings:
        path.with_suffix(ending).write_text(ending)
    renamed = campaign_files.rename(path, path.stem.upper())
    assert len(backups.listed(renamed)) == 1
    assert len(neighbours.notices(renamed)) == 3
    assert {each.read_text() for each in kept(renamed)} == set(endings)
