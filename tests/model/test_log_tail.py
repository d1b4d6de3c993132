"""The newest log entries come from memory, and must be just what the file would give."""

import random
from contextlib import suppress

import pytest

from gmdesk.games.registry import PLUGINS
from gmdesk.storage import log
from rules.refusal import Refusal
from tests.random_play import random_line


@pytest.mark.parametrize("game", PLUGINS)
def test_memory_agrees_with_the_file_through_secrets_and_undo(campaign, game):
    playing, chance = campaign(game, sample=True), random.Random(5)
    from_memory = 0
    for _ in range(400):
        foe = chance.choice([one.name for one in playing.table.standing_foes()] or ["nobody"])
        others = ("undo", "redo", f'hide "{foe}"', f'reveal "{foe}"')
        with suppress(Refusal):
            playing.run(chance.choice(others) if chance.random() < 0.08 else random_line(chance, playing))
        most, public = chance.choice((0, 1, 3, 8, 60)), chance.random() < 0.6
        hidden = playing.table.hidden_ids() if public else set()
        with playing.file.reading() as database:
            after = chance.choice((0, log.latest(database, 1)[0].id - chance.randrange(6)))
            stored = log.latest(database, most, after=after, public=public, hidden=hidden)
        assert playing.log(most, after=after, public=public) == stored
        from_memory += bool(playing.file.log_tail.latest(most, after, public, hidden))
    assert from_memory > 50
