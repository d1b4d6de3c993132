"""Four phones and the shared screen play random fights, pressing only what they are offered (T28 to T31).

GMDESK_FIGHTS=200 plays the full count.
"""

import os
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from rules.core.table import Character, Combatant
from rules.refusal import Refusal
from rules.views.player_requests import NOT_NOW
from rules.views.seat.presses import Later, Open, OpenCard, Pick, Push, Tap
from rules.words import plain
from tests.games.files import MOTH_KNIGHTS, TWO_DICE
from tests.seats import Seats

FIGHTS = int(os.environ.get("GMDESK_FIGHTS", "3"))
IN_AN_EVENING, MOST_STEPS = 5, 90
NAMES = ("Ann", "Bo", "Cy", "Di")
PARTIES = {
    "d4": [
        *(f"pc {name} forceful=2" for name in NAMES),
        "item Bo Bow kind=weapon reach=ranged",
        "learn Cy Feint attack_with=charming uses=1 per=fight",
        "learn Di Focus extra_dice=1 uses=2 per=rest",
    ],
    "cypher": [
        "pc Ann type=warrior weapons=Maul:heavy abilities=bash",
        "pc Bo type=adept abilities=onslaught,ward focus=works-miracles",
        "pc Cy type=explorer weapons=Knife:light",
        "pc Di type=speaker abilities=encouragement",
    ],
}
BETWEEN = {
    "d4": ["set {pc} state=standing hp=3 potions=1 bandages=1 money=9"],
    "cypher": ["set {pc} might=8 speed=6 intellect=7 money=9", "xp 1 who={pc}"],
}
FOES = {
    "d4": ["foe Wolf hp=2 count=2", "foe Ogre hp=4", "foe Imp hp=1 hidden=yes", "foe Hound hp=2 ally=yes"],
    "cypher": [
        *("foe Wolf level=2 count=2", "foe Ogre level=3 distance=short"),
        *("foe Imp level=1 hidden=yes", "foe Hound level=2 ally=yes"),
    ],
}
SHARED_LINES = [
    *("damage {pc},{other} 1", "heal {pc} 2", 'damage "{foe}" 2', "condition {pc} burning damage=1 rounds=2"),
    *("condition {pc} hindered rounds=2", "condition {pc} cursed hidden=yes", 'flee "{foe}"', "turn {pc}"),
    *("earn stash 5", "item stash Rope", "rollall", "dismiss", "answer", "answer accept", "answer decline", "takeback"),
]
GM_LINES = {
    "d4": [
        *SHARED_LINES,
        *(
            'act "{foe}" on={pc} damage=2',
            'act "{foe}" on={pc} stat=agile',
            "call agile",
            "watch {pc}",
            "break {pc} melee",
        ),
    ],
    "cypher": [
        *SHARED_LINES,
        *('call speed against="{foe}" who={pc}', "call might 9", "intrude {pc} The floor gives way", "xp 2"),
        *("answer none", "answer difficulty=6"),
    ],
}
AFTERWARDS = {"d4": ["rest", "goal Win;resolve Win", "wait 600"], "cypher": ["rest", "xp 4", "rest night=yes"]}

GAME_FILES = {"Moth Knights": MOTH_KNIGHTS, "Salt and Signal": TWO_DICE}
for title, health, calls in (
    ("Moth Knights", "dust", ('try "{foe}" sting on={pc}', "call resist glare=4", 'call tilt on="{foe}" who={pc}')),
    ("Salt and Signal", "health", ('call duck on="{foe}" who={pc}', "call chance stat=charm", "call lie-low")),
):
    PARTIES[title] = [*(f"pc {name}" for name in NAMES), "item Bo Lamp uses=9"]
    BETWEEN[title] = [f"set {{pc}} {health}=5 money=9"]
    FOES[title] = ["foe Wolf health=4 count=2", "foe Ogre", "foe Imp hidden=yes", "foe Hound ally=yes"]
    GM_LINES[title] = [*SHARED_LINES, *calls]
    AFTERWARDS[title] = ["wait 600", "heal Ann,Bo,Cy,Di 3"]


def figures(seats):
    """All that a player could find changed on their sheet."""
    found = {}
    for one in seats.gateway.view(1).party:
        sheet = {key: value for key, value in one.sheet.items() if key not in ("zone", "distance")}
        carried = [item.name for item in seats.named(one.name).items]
        found[one.name] = one.meters, one.conditions, sheet, carried
    return found


def change_in(key, before, after, name):
    old, new = (next(one for one in table.every(Combatant) if one.name == name) for table in (before, after))
    return getattr(new, key) - getattr(old, key)


def check_the_label(label, actor, card, before, after, change):
    """Reads the label as a player would, and looks at what the table says has happened."""
    said = " ".join(plain(line.text) for line in change.lines)
    titles = [roll.title for roll in change.rolls]

    def gained(key, name=actor):
        return change_in(key, before, after, name)

    if card and not label.startswith("Reroll"):
        assert all(one.public_id != card.id for one in after.cards)
    if found := re.fullmatch(r"Attack (.+)", label):
        targets = re.split(", | and ", found[1])
        assert {f"{actor} attacks {name}" for name in targets} == set(titles)
    elif found := re.fullmatch(r"Defend against (.+)", label):
        assert titles == [f"{actor} defends against {found[1]}"]
    elif label == "End my turn":
        assert before.combatants[before.fight.seen.turn].name == actor
        assert after.fight.seen != before.fight.seen or after.fight.turn_state == "ended"
    elif found := re.fullmatch(r"Reroll (.+)’s (\w+)(?: on| against)? ?(.*), 1 XP", label):
        assert found[1] == actor and gained("xp") == -1 and found[3] in titles[0]
        assert {"attack": "attacks", "defense": "defends", "initiative": "initiative"}.get(found[2], "") in titles[0]
    elif label in ("Roll Forceful to stay awake", "Roll for how long") or label.startswith("Roll to heal"):
        assert card and titles[0].startswith(actor)
    elif found := re.fullmatch(r"(Tilt|Sting|Brawl|Duck|Preen|Call a favour) (against|for) .+", label):
        assert titles == [f"{actor} rolls {label}"]
    elif card and card.kind == "effects":
        assert f"{actor} rolls {label.removeprefix('Roll ')}." in said
    elif found := re.fullmatch(r"Roll (.+)", label):
        assert titles == [f"{actor} rolls {found[1]}"]
    elif found := re.fullmatch(r"Drink a potion|Use a potion on (.+)", label):
        assert gained("potions") == -1 and f"{found[1] or actor} regains" in said
    elif found := re.fullmatch(r"Bandage (.+)", label):
        assert gained("bandages") == -1 and ("puts on" if found[1] == actor else f"bandages {found[1]}") in said
    elif found := re.fullmatch(r"Pay (\d+) coins?", label):
        assert gained("money") == -int(found[1])
    elif label == "Take 1 damage":
        assert f"{actor} takes 1" in said
    elif found := re.fullmatch(r"(Give|Put|Take|Help) (.+)", label):
        assert f"{actor} {found[1].lower()}s {found[2]}." in said
    elif found := re.fullmatch(r"Use (.+)", label):
        assert gained("gear") == -1 if found[1] == "gear" else f"{actor} uses {found[1]}" in " ".join([said, *titles])
    elif found := re.fullmatch(r"Move(?: closer to|: Toward) (.+)", label):
        mover, other = (next(one for one in before.every(Combatant) if one.name == name) for name in (actor, found[1]))
        assert gained("zone") == (1 if other.zone > mover.zone else -1)
    elif label.startswith("Move"):
        assert abs(gained("zone")) == 1
    elif found := re.fullmatch(r"Recover for (.+)", label):
        assert found[1] in " ".join(line.detail for line in change.lines)
    elif label.startswith("Recover"):
        assert all(gained(pool.lower()) == int(points) for points, pool in re.findall(r"(\d+) (\w+)", label))
    elif found := re.fullmatch(r"Buy (.+), 4 XP", label):
        assert gained("xp") == -4 and f"{actor} advances: {found[1]}" in said
    elif label.startswith(("Propose", "Ask to roll")):
        assert after.cards[-1].who is None and after.combatants[after.cards[-1].target].name == actor
    elif found := re.fullmatch(r"End (.+)", label):
        assert f"{found[1]} ends for {actor}" in said
    elif found := re.fullmatch(r"(Forceful|Agile|Insightful|Charming) \d", label):
        assert gained(found[1].lower()) == 1
    elif label.startswith(("Accept: 2 XP", "Refuse: pay 1 XP")):
        assert gained("xp") in ((1, 2) if label.startswith("Accept") else (-1,))
    elif re.fullmatch(r"\+\d damage", label):
        assert f"{actor} deals {label} to" in said
    elif label == "Keep watch":
        assert titles == [f"{actor} keeps watch"]
    elif label == "Act again" and before.round and before.combatants[before.fight.seen.turn].name == actor:
        assert after.fight.turn_state != "acted"
    else:
        assert card, f"Nothing checks the button {label}."
        assert actor in said


class Evening:
    def __init__(self, campaign, seed):
        self.game, self.chance = (
            campaign.game.title if campaign.table.game_file else campaign.game.id,
            random.Random(seed),
        )
        self.seats, self.changes, self.pressed = Seats(campaign), [], Counter()
        self.players = [self.seats[name] for name in (*NAMES, None)]
        self.before = figures(self.seats)
        campaign.listeners.append(self.check_that_all_are_told)

    @property
    def table(self):
        return self.seats.campaign.table

    def check_that_all_are_told(self, change):
        self.changes.append(change)
        before, self.before = self.before, figures(self.seats)
        for name in NAMES:
            if before[name] == self.before[name]:
                continue
            if change.how == "undo":
                assert self.seats.view.undone
            elif change.how == "do":
                public = [plain(f"{line.public} {line.public_detail}") for line in change.lines if line.public]
                assert self.seats[name].news[-1] in public, (name, before[name], self.before[name], public)

    def check_the_way_on(self):
        view = self.seats.view
        for player in self.players[:4]:
            screen = player.screen
            if view.turn:
                assert ("Your turn" if view.turn == player.owner else view.name_of(view.turn)) in screen.status
            if view.turn == player.owner and view.turn_state != "ended" and screen.actor == player.owner:
                assert screen.card or {"End my turn", "No, leave it"} & set(player.labels)
            assert player.labels or screen.note, screen
            assert all(button.off <= bool(screen.note) for button in screen.buttons)
            picks = player.seat.state.picks.get(screen.subject, {})
            if any(button.completes and not button.off for button in screen.buttons):
                assert all(field.value == picks[field.key].value for field in screen.fields if field.key in picks)
            if screen.card and screen.subject not in player.seat.state.picks:
                assert any(button.completes and not button.off for button in screen.buttons), screen

    def gm(self, lines):
        pc, other = self.chance.sample(NAMES, 2)
        foe = self.chance.choice([one.name for one in self.table.standing_foes()] or ["nobody"])
        with suppress(Refusal):
            self.seats.run(*lines.format(pc=pc, other=other, foe=foe).split(";"))

    def choose(self, player):
        screen, chance = player.screen, self.chance
        presses = [Open(chance.choice(screen.pages).value), Tap(chance.choice(self.seats.view.combatants).id), Later()]
        presses += [Open(one.page, one.picks) for one in screen.shortcuts]
        presses += [OpenCard(card.id) for card in screen.cards]
        for field in screen.fields:
            if field.kind == "number":
                presses.append(Pick(field.key, str(chance.randint(max(field.low, -3), min(field.high, 4)))))
            elif field.kind == "toggle":
                presses.append(Pick(field.key, "no" if field.value == "yes" else "yes"))
            elif field.choices:
                presses.append(Pick(field.key, chance.choice(field.choices).value))
        player.seat.press(chance.choice(presses))

    def push(self, player):
        self.seats.now += 1
        screen, before = player.screen, self.table
        places = [place for place, button in enumerate(screen.buttons) if not button.off]
        if not places:
            return self.choose(player)
        place = self.chance.choices(places, [4 if screen.buttons[at].look == "primary" else 1 for at in places])[0]
        button, actor = screen.buttons[place], self.seats.view.name_of(screen.actor)
        faces = " ".join(str(self.chance.randint(1, die.sides)) for die in button.dice)
        faces = faces if self.chance.random() < 0.3 else ""
        player.seat.press(Push(place, screen.terms, faces))
        if self.table is before:
            is_a_question = button.request is None or button.anyway
            assert is_a_question or player.screen.refusal == NOT_NOW, (button, player.screen.refusal)
            return None
        label = button.label.removeprefix(f"{actor}: ").removesuffix(" anyway").removesuffix(", for good")
        self.pressed[label.split()[0]] += 1
        change = self.changes[-1]
        check_the_label(label, actor, screen.card, before, self.table, change)
        if faces:
            assert [face for line in change.lines for face in line.faces] == list(map(int, faces.split()))
        for field in screen.fields:
            if button.completes and field.key in ("effort", "power") and not screen.card:
                assert str(getattr(change.action, field.key)) == field.value
        after = self.table
        self.seats.now += 0.5
        player.seat.press(Push(min(place, len(player.screen.buttons) - 1), player.screen.terms))
        assert self.table is after, "A second tap did something."
        return None

    def step(self):
        chance, view = self.chance, self.seats.view
        luck, waited_for = chance.random(), [player for player in self.players if player.screen.calling]
        if luck < 0.06:
            with suppress(Refusal):
                self.seats.run(*chance.choice([["undo"], ["undo", "redo"]]) if self.undoable else ())
        elif luck < 0.09:
            player = chance.choice(self.players[:4])
            player.restart()
            if view.turn == player.owner and not player.screen.card:
                assert view.turn_state != "acted" or player.main in ("End my turn", "Roll now")
                assert view.turn_state != "open" or not player.screen.note.endswith("has acted.")
        elif luck < 0.18:
            self.gm(chance.choice(GM_LINES[self.game]))
        elif luck < 0.38:
            self.choose(chance.choice(waited_for * 3 + self.players))
        elif luck < (0.46 if waited_for else 0.7) or not view.fighting:
            self.push(chance.choice(self.players))
        elif waited_for:
            self.push(chance.choice(waited_for))
        else:
            self.gm("next")
        self.check_the_way_on()

    @property
    def undoable(self):
        """The party itself is never undone."""
        return sum(-1 if change.how == "undo" else 1 for change in self.changes) > 0

    def fight(self):
        self.seats.run(*(line.format(pc=name) for name in NAMES for line in BETWEEN[self.game]))
        for line in self.chance.sample(FOES[self.game], 3):
            self.gm(line)
        self.gm("start")
        for _ in range(MOST_STEPS):
            self.step()
            if not self.table.standing_foes() and self.chance.random() < 0.2:
                break
        self.gm("end")
        self.gm(self.chance.choice(AFTERWARDS[self.game]))
        for _ in range(15):
            self.step()
        for one in self.table.every(Combatant):
            if not isinstance(one, Character):
                self.gm(f'remove "{one.name}"')


@pytest.mark.parametrize("seed", range(0, FIGHTS, IN_AN_EVENING))
@pytest.mark.parametrize("game", PARTIES)
def test_presses_do_what_they_say_and_everyone_is_told_and_has_a_way_on(campaign, monkeypatch, game, seed):
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 1.0)
    played = campaign(GAME_FILES.get(game, game), *PARTIES[game])
    played.random.seed(seed)
    evening = Evening(played, seed)
    for _ in range(min(FIGHTS - seed, IN_AN_EVENING)):
        evening.fight()
    print(f"{evening.pressed.total()} presses")
    assert {"Attack", "Tilt", "Brawl"} & set(evening.pressed) and evening.pressed["End"]
