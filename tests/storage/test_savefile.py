import sqlite3
from contextlib import closing

import pytest

from gmdesk import __version__
from gmdesk.games.registry import (
    create_campaign,
    new_campaign,
    open_campaign,
)
from gmdesk.storage import folders
from rules.refusal import Refusal


def refused_untouched(path, cause):
    before, neighbours = path.read_bytes(), set(path.parent.iterdir())
    with pytest.raises(Refusal, match=cause):
        open_campaign(path)
    assert path.read_bytes() == before
    assert set(path.parent.iterdir()) == neighbours


def test_a_second_writer_is_refused_but_a_reader_is_not(campaign):
    first = campaign("d4", "wait 5")
    refused_untouched(first.path, "open in another")
    with open_campaign(first.path, write=False) as reader:
        assert reader.table.clock == 5
    first.run("wait 1")
    first.close()
    with open_campaign(first.path) as second:
        assert second.table.clock == 6


@pytest.mark.parametrize("content", [b"", b"my notes\n" * 500])
def test_a_file_that_is_no_database_is_refused(tmp_path, content):
    (tmp_path / "x.gmdesk").write_bytes(content)
    refused_untouched(tmp_path / "x.gmdesk", "not a gmdesk campaign")


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "x.gmdesk")) as database:
        database.execute("CREATE TABLE recipes (name)")
    refused_untouched(tmp_path / "x.gmdesk", "not a gmdesk campaign")


def test_a_newer_format_is_refused(campaign_file):
    path = campaign_file("d4")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    refused_untouched(path, f"newer gmdesk.*this is gmdesk {__version__},")


def test_a_new_campaign_never_replaces_a_file(campaign_file):
    path = campaign_file("d4", "wait 5")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="already exists"):
        create_campaign(path, "cypher")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "title", ["../../up", "a/b\\c", "CON", "nul.txt", "50% off %41", ".hidden.", "竜?*", "'; DROP"]
)
def test_any_title_is_a_safe_file_name(data_folder, title):
    path = new_campaign(title, "d4")
    assert path.parent == data_folder
    assert folders.title_of(path) == title
    assert folders.locate(title.swapcase()) == path


def test_search_treats_wildcards_and_case_as_a_reader_would(campaign):
    playing = campaign("d4", "log 100% ZOË", "log other", "pc Bryn")
    assert [len(playing.log(9, search=text)) for text in ("%", "_", "zoë", "bryn joins", "'")] == [1, 0, 1, 1, 0]
