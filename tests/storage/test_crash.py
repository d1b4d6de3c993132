"""A writer is killed at random moments. GMDESK_KILLS=200 runs the full test."""

import os
import random
import subprocess
import sys
import time

from gmdesk.games.registry import (
    open_campaign,
)
from gmdesk.storage import rollback_journal
from rules.core.table import Foe
from tests.storage.crashing import crash

KILLS = int(os.environ.get("GMDESK_KILLS", "12"))
FULL = 1_000_000


def test_every_acknowledged_action_survives_a_kill_and_none_is_half_applied(campaign_file, tmp_path):
    path, chance, done = campaign_file("d4", *(f"foe {name} hp={FULL}" for name in "ABC")), random.Random(7), 0
    script = tmp_path / "lines.txt"
    script.write_text("damage A,B,C 1\n" * 20_000)
    for _ in range(KILLS):
        with script.open() as lines:
            command = [sys.executable, "-m", "gmdesk", "do", path, "-"]
            writer = subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE, encoding="utf-8")
        told = writer.stdout.readline()
        time.sleep(chance.random() * 0.05)
        writer.kill()
        acknowledged = (told + writer.stdout.read()).count("A takes 1")
        writer.stdout.close()
        writer.wait()
        with open_campaign(path) as campaign:
            campaign.file.check()
            (lost,) = {FULL - foe.health for foe in campaign.table.every(Foe)}
            assert 0 < acknowledged <= lost - done <= acknowledged + 1
            assert campaign.log(1)[0].id == 3 + 3 * lost
            campaign.undo()
            assert {FULL - foe.health for foe in campaign.table.every(Foe)} == {lost - 1}
            campaign.redo()
        done = lost


def test_a_commit_waits_for_the_disk(campaign_file):
    """No test can cut the power. But only when SQLite flushes a journal does it go back and count the pages in it."""
    path = campaign_file("d4", "wait 1")
    journal = crash(path, "wait 1")[2]
    assert journal.startswith(rollback_journal.MAGIC)
    assert 0 < int.from_bytes(journal[8:12]) < 20
    with open_campaign(path) as campaign, campaign.file.reading() as database:
        assert database.execute("PRAGMA synchronous").fetchone()[0] >= 2
