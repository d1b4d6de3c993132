"""What a crash and a sync tool leave on disk."""

import os
import shutil
import sys

import pytest

from gmdesk.games.registry import (
    open_campaign,
)

PAGE = 4096
takes_an_open_file_away = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nothing remove or replace a file that SQLite has open"
)


def journal_of(path):
    return path.with_name(f"{path.name}-journal")


def kept(path):
    return sorted(path.parent.glob(f"{path.stem}.kept-*"))


def play(path, *lines):
    with open_campaign(path) as campaign:
        for line in lines:
            campaign.run(line)


def put(other, path, how):
    if how == "rename":
        other.replace(path)
    else:
        shutil.copyfile(other, path)


def crash(path, line):
    """As if killed just before the commit removes its journal. Returns the file before and after, and the journal."""
    before, link = path.read_bytes(), path.with_name("link")

    def hold_journal(statement):
        if statement == "COMMIT":
            os.link(journal_of(path), link)

    with open_campaign(path) as campaign:
        with campaign.file.reading() as database:
            database.set_trace_callback(hold_journal)
        campaign.run(line)
    link.rename(journal_of(path))
    return before, path.read_bytes(), journal_of(path).read_bytes()
