"""Random typed lines, tray forms, noise, undo and reopening, in any order."""

import random
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gmdesk.cli.report import describe, report
from gmdesk.commands.completion import complete
from gmdesk.games.registry import (
    PLUGINS,
    create_campaign,
    open_campaign,
)
from rules.core.form import Form
from rules.core.table import Character, Foe
from rules.refusal import Refusal
from rules.shared.free_roll import FREE_ROLL
from rules.verbs import verbs
from rules.views.preview import preview
from tests.random_play import random_line

SEEDS = st.integers(0, 10**6)


class Evening(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(list(PLUGINS)), sample=st.booleans(), seed=SEEDS)
    def begin(self, game, sample, seed):
        self.folder, self.edited = tempfile.TemporaryDirectory(), False
        create_campaign(Path(self.folder.name) / "evening.gmdesk", game, sample=sample)
        self.campaign = open_campaign(Path(self.folder.name) / "evening.gmdesk")
        self.campaign.random.seed(seed)

    def attempt(self, line):
        before = self.campaign.table
        try:
            self.campaign.run(line)
            self.edited |= line.lower().startswith("set")
        except Refusal as refusal:
            assert self.campaign.table is before
            assert str(refusal).endswith((".", "?"))

    @rule(seed=SEEDS)
    def type_lines(self, seed):
        chance = random.Random(seed)
        for _ in range(12):
            self.attempt(random_line(chance, self.campaign))

    @rule(seed=SEEDS, noise=st.text(max_size=20))
    def type_noise(self, seed, noise):
        line = f"{random.Random(seed).choice(list(verbs(self.campaign.game)))} {noise}"
        complete(self.campaign.game, self.campaign.table, line)
        with suppress(Refusal):
            self.campaign.foretell(line)
        self.attempt(line)

    @rule(seed=SEEDS)
    def use_the_tray(self, seed):
        chance, campaign = random.Random(seed), self.campaign
        actor, target = (
            chance.choice([one.id for one in campaign.table.every(kind)] or [None]) for kind in (Character, Foe)
        )
        mode, scene, picks = chance.choice([*campaign.game.modes, FREE_ROLL]), campaign.scene(actor, target), {}
        with suppress(Refusal):
            for _ in range(3):
                action = mode.ask(form := Form(dict(picks)), scene)
                for field in chance.sample(form.fields, min(len(form.fields), 2)):
                    picks[field.key] = chance.choice([choice.value for choice in field.choices] or ["yes", "no", "1"])
            seen = preview(campaign.game, campaign.table, action)
            assert seen.chance is None or sum(share.chance for share in seen.shares) == 1
            campaign.do(action)

    @rule(steps=st.lists(st.sampled_from(["undo", "undo", "redo"]), max_size=4))
    def travel(self, steps):
        for step in steps:
            self.attempt(step)

    @rule()
    def reopen(self):
        old, shown = self.campaign, (report(self.campaign), describe(self.campaign))
        old.close()
        self.campaign = open_campaign(old.path)
        self.campaign.random = old.random
        assert (self.campaign.table, report(self.campaign), describe(self.campaign)) == (old.table, *shown)

    @invariant()
    def numbers_are_in_range(self):
        game, table = self.campaign.game, self.campaign.table
        for combatant in table.combatants.values():
            for edit in game.edits(table, combatant):
                assert not isinstance(edit.value, int) or edit.value >= edit.low
            # Only the GM's own edit may go past a maximum.
            assert self.edited or all(meter.value <= meter.most for meter in game.summary(table, combatant).meters)
            assert all(condition.rounds is None or condition.rounds > 0 for condition in combatant.conditions)
        for card in table.cards:
            assert {card.who, card.target} <= {None, *table.combatants}
            card.ask(Form(), self.campaign.scene())
        assert len({one.id for one in table.order()}) == len(
            [one for one in table.combatants.values() if not one.absent]
        )

    def teardown(self):
        if hasattr(self, "campaign"):
            self.campaign.close()
            self.folder.cleanup()


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=30)
