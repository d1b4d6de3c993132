"""Every entry of the Cypher catalogue does what it says."""

import itertools
import random

import pytest
from msgspec.structs import replace

from gmdesk.commands import lines
from gmdesk.games.cypher.catalogue import SHELVES, stock
from gmdesk.games.registry import (
    open_campaign,
    plugin_of,
)
from gmdesk.model.trial_character import drafted
from rules.campaign.imported_records import Import
from rules.core.form import Form
from rules.core.table import Character, Table
from rules.cypher.catalogue import POOLS, SIZES, Ability
from rules.cypher.game import Cypher
from rules.dice.faces import ProgramDice
from rules.refusal import Refusal
from rules.shared import engine
from tests.driving import named

ANSWERS = {"field": "history", "fields": "history,law", "prowess": "melee", "improved": "intellect"}
ANSWERS |= {"physical": "climbing,running", "social": "persuasion,etiquette"}
PROBES = [
    *(f"attack A Ox weapon={size}" for size in (*SIZES, "hands", "horns")),
    *(f"defend A Ox{more}" for more in ("", " pool=intellect", " pool=speed effort=1")),
    *(f"check A {pool} 9" for pool in POOLS),
    *("attack A Ox surprise=yes", "attack A Ox disadvantaged=yes", "attack A Ox weapon=light second=light"),
    *("attack A Ox weapon=medium ranged=yes power=1 power_pool=intellect", "check A speed 9 knack=yes"),
    *("check A might 9 help=trained", "check B might 9 help=A", "daily A riding", "recover A", "start"),
    *("attack B Ox", "check B speed 9 skill=riding", "check A speed 9 effort=1 skill=navigation"),
    *("check A speed 9 skill=persuasion", "wait 1"),
]


def effects_of(entry):
    """Each effect, with the entry as it would be without it."""

    def fewer(holder):
        for effect in holder.effects:
            yield effect, replace(holder, effects=tuple(one for one in holder.effects if one is not effect))

    yield from fewer(entry)
    if isinstance(entry, Ability) and entry.lasting:
        yield from ((effect, replace(entry, lasting=less)) for effect, less in fewer(entry.lasting))
    if isinstance(entry, Ability) and (strike := entry.attack):
        if strike.extra or strike.damage:
            yield None, replace(entry, attack=replace(strike, extra=0, damage=strike.damage and 0))
        for effect, less in fewer(strike.leaves) if strike.leaves else ():
            yield effect, replace(entry, attack=replace(strike, leaves=less))


def results(shelf, entry, skills, armor):
    """What a fixed set of rolls comes to for a character who has this entry."""
    others = tuple(one for one in getattr(stock(), shelf) if one.name != entry.name)
    game = Cypher(lambda: (replace(stock(), **{shelf: (*others, entry)}), ()))

    def run(table, line):
        return engine.apply(game, table, lines.parse(game, table, line).action, ProgramDice(lambda: 0.6))

    kind = entry.name if shelf == "types" else (getattr(entry, "types", None) or ["Warrior"])[0]
    key = {"descriptors": "descriptor", "foci": "focus", "abilities": "abilities"}.get(shelf)
    answers = " ".join(f"{ask.key}={ANSWERS[ask.key]}" for ask in entry.asks if not ask.prose)
    made = f"pc A type={kind} armor={armor} {answers} " + f'{key}="{entry.name}"' * bool(key)
    table = Table()
    for line in (
        "rule armor_slows=yes speaker_medium=penalty conditions=labels",
        made,
        "pc B type=warrior",
        "foe Ox level=1 health=50",
    ):
        table = run(table, line).table
    if any(effect.kind == "never_trained" for effect in stock_entry(shelf, entry.name).effects):
        table = run(table, "skill A speed-defense").table
    if isinstance(entry, Ability) and entry.active:
        choice = " choice=riding" * bool(entry.wants and not entry.wants.options)
        table = run(table, f'use A "{entry.name}" on={"Ox" if entry.attack else "A"}{choice}').table
    seen = []
    for probe in (*PROBES, *(f"check A speed 9 skill={skill}" for skill in skills)):
        try:
            play = run(table, probe)
        except Refusal:
            seen.append(None)
        else:
            reports = [game.report(play.table, one) for one in play.table.combatants.values()]
            slots = [line.detail for line in play.lines if probe.startswith("recover")]
            seen.append(([roll.total for roll in play.rolls], reports, len(play.lines), slots))
    return seen


def stock_entry(shelf, name):
    return next(one for one in getattr(stock(), shelf) if one.name == name)


@pytest.mark.parametrize(
    ("shelf", "name"),
    [(shelf, entry.name) for shelf in SHELVES for entry in getattr(stock(), shelf) if list(effects_of(entry))],
)
def test_each_effect_changes_a_result(shelf, name):
    entry = stock_entry(shelf, name)
    for effect, without in effects_of(entry):
        words = [*effect.of, *effect.when] if effect else []
        skills = [ANSWERS.get(word[1:], word).split(",")[0] if word[0] == "$" else word for word in words]
        skills = [skill for skill in skills if skill.replace("-", "").isalpha()]
        assert any(
            results(shelf, entry, skills, armor) != results(shelf, without, skills, armor) for armor in (0, 2)
        ), effect


def test_every_sentence_builds_and_survives_a_reload(campaign):
    desk, catalogue = campaign("cypher"), stock()
    assert (len(catalogue.types), len(catalogue.descriptors), len(catalogue.foci)) == (4, 11, 8)
    party = []
    for number, words in enumerate(itertools.product(catalogue.types, catalogue.descriptors, catalogue.foci)):
        line = 'pc No.{} type="{}" descriptor="{}" focus="{}"'.format(number, *(word.name for word in words))
        party.append(drafted(desk.scene(), lines.parse(desk.game, desk.table, line).action).actor_as(Character))
        gifts = sum(
            effect.amount * len(effect.of) for word in words for effect in word.effects if effect.kind == "pool"
        )
        assert sum(map(party[-1].most, POOLS)) == 28 + 6 + gifts
    desk.do(Import(characters=tuple(party)))
    with open_campaign(desk.path, write=False) as again:
        assert again.table == desk.table and len(again.table.roster) == 352


@pytest.mark.parametrize(("game", "rules"), [("d4", "wait 1"), ("cypher", "wait 1"), ("cypher", "rule preset=book")])
def test_a_surprise_is_legal_and_finished(campaign, game, rules):
    desk, dice = campaign(game, rules), random.Random(1)
    builder = plugin_of(desk.game).builder()
    for _ in range(25):
        scene = drafted(desk.scene(), builder.ask(Form(builder.surprise(desk.scene(), dice)), desk.scene()))
        assert plugin_of(desk.game).sheet(scene, scene.actor_as(Character)).warnings == ()


def test_a_focus_suggestion_does_what_it_says(campaign):
    lines = ("pc A type=warrior focus=carries", "foe Ox level=1 health=30 armor=9", "attack A Ox weapon=light dice=19")
    assert named(campaign("cypher", *lines, "answer effect").table, "Ox").health == 28


def test_a_reroll_keeps_the_better_face_and_pays_once(campaign):
    lines = ("pc A type=warrior", "xp 2", "foe Ox level=4 health=30", "attack A Ox weapon=heavy effort=3 dice=2")
    desk = campaign("cypher", *lines, "reroll A dice=15", "reroll A dice=3")
    assert (named(desk.table, "Ox").health, named(desk.table, "A").might, named(desk.table, "A").xp) == (24, 10, 0)


def test_four_steps_make_a_tier(campaign):
    steps = ("pools points=4,0,0", "edge pool=speed", "effort", "training skill=riding")
    desk = campaign("cypher", "pc A type=warrior", "xp 16", *(f"advance A {step}" for step in steps))
    shown = desk.game.report(desk.table, named(desk.table, "A"))
    assert [shown[key] for key in ("tier", "xp", "max_might", "speed_edge", "effort_cap")] == [2, 0, 16, 1, 6]
    assert desk.table.cards[0].kind == "new_tier"
