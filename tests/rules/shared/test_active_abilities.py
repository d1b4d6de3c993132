"""Abilities that are kept active, and standing effects, in both games."""

from contextlib import suppress
from random import Random

import pytest

from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from rules.core.table import Character, Item
from rules.cypher.character import health
from rules.refusal import Refusal
from rules.shared.belongings import active
from rules.shared.belongings.active import Span
from rules.words import plain
from tests.driving import named
from tests.seats import Seats

SHELL = "A shell of salt, for one hour. %%It cracks at dawn.%%"
ILA = ("pc Ila type=adept", f'learn Ila "Salt Shell" cost=2 pool=intellect text="{SHELL}"')
ANN = ("pc Ann", f'learn Ann "Salt Shell" text="{SHELL}"')
PARTIES = {"cypher": ("Ila", ILA), "d4": ("Ann", ANN)}


def labels(played, name):
    return [one.label for one in named(played.table, name).conditions]


def seen(played, name):
    return next(one for one in PlayerGateway(played).view().combatants if one.name == name)


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        ("3 rounds", Span(rounds=3)),
        ("1r", Span(rounds=1)),
        ("10 Min", Span(minutes=10)),
        ("10-minutes", Span(minutes=10)),
        ("2hrs", Span(minutes=120)),
        ("1 day", Span(minutes=1440)),
        ("until-ended", Span()),
    ],
)
def test_a_length_of_time_is_read(typed, span):
    assert active.read_span(typed) == span


@pytest.mark.parametrize("typed", ["10", "soon", "0 minutes", "3 s", "-1 hour", "1001 rounds", "999999999 days"])
def test_what_is_no_length_of_time_is_refused(typed):
    with pytest.raises(Refusal):
        active.read_span(typed)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("You glow for ten minutes. Action.", "10 minutes"),
        ("It lasts an hour.", "1 hour"),
        ("For up to 28 hours you need no sleep.", "28 hours"),
        ("You spend one hour digging.", ""),
    ],
)
def test_a_form_suggests_the_time_that_the_text_gives(text, span):
    assert active.suggested_span(Item(name="It", text=text)) == span


@pytest.mark.parametrize("game", PARTIES)
def test_an_ability_is_a_tag_with_its_text_until_its_time_is_up(campaign, game):
    name, lines = PARTIES[game]
    played = campaign(game, *lines)
    (line,) = played.run(f'use {name} Salt Shell lasts="1 hour"').lines
    assert "lasts 1 hour" in line.detail and "lasts 1 hour" in line.public_detail
    played.run("wait 20")
    shown = seen(played, name)
    assert shown.tags[-1].text == "Salt Shell · 40 min"
    assert [(one.name, one.figure, one.text.strip()) for one in shown.active] == [
        ("Salt Shell", "40 min", "A shell of salt, for one hour.")
    ]
    assert "dawn" not in repr(PlayerGateway(played).view())
    assert "dawn" in active.at_hand(played.table, named(played.table, name))[0].text
    assert plain(played.run("wait 40").lines[-1].text) == f"Salt Shell ends for {name}."
    assert not labels(played, name)


def test_using_pays_and_is_one_step_while_activating_pays_nothing(campaign):
    played = campaign("cypher", *ILA)
    before = played.table
    played.run("use Ila salt-shell lasts=until-ended")
    assert named(played.table, "Ila").intellect < named(before, "Ila").intellect
    played.run("undo")
    assert played.table == before
    for line in ("activate Ila salt", "wait 5000", "foe Eel level=1", "start", "end"):
        played.run(line)
    assert (labels(played, "Ila"), named(played.table, "Ila").intellect) == (
        ["Salt Shell"],
        named(before, "Ila").intellect,
    )
    played.run("clear Ila salt")
    assert not labels(played, "Ila")


def test_a_line_without_lasts_leaves_nothing(campaign):
    assert not labels(campaign("cypher", *ILA, "use Ila salt-shell"), "Ila")


def test_rounds_are_counted_in_a_fight(campaign):
    played = campaign("d4", *ANN, "foe Eel", "start", 'activate Ann salt lasts="2 rounds"', "next", "next")
    assert seen(played, "Ann").tags[-1].text == "Salt Shell · 1 round"
    played.run("next")
    played.run("next")
    assert not labels(played, "Ann")


def test_an_ability_of_the_catalogue_brings_its_text_to_whom_it_is_on(campaign):
    played = campaign(
        "cypher", "pc Ila type=adept abilities=distortion", "pc Tor type=warrior", "use Ila distortion on=Tor"
    )
    assert "blurs" in seen(played, "Tor").active[0].text


def test_a_character_is_given_armor_and_better_recoveries(campaign):
    played = campaign("cypher", "pc Tor type=warrior", "standing Tor name=Tough armor=1 recovery=2")
    most = named(played.table, "Tor").might
    played.run("damage Tor 8")
    (line, *_) = played.run("recover Tor dice=1").lines
    assert named(played.table, "Tor").might == most - 7 + 3 and "+ 2 Tough" in line.detail
    played.run("standing Tor name=tough armor=0")
    assert (named(played.table, "Tor").armor, named(played.table, "Tor").standing[0].recovery) == (0, 2)
    played.run("standing Tor name=tough remove=yes")
    assert not named(played.table, "Tor").standing


def test_a_bonus_counts_only_on_its_kind_of_roll(campaign):
    played = campaign("cypher", "pc Tor type=warrior", "item Tor Cloak", "standing Tor item=Cloak bonus=3 on=sneaking")
    totals = []
    for skill in ("stealth", "climbing"):
        played.run(f"check Tor speed 12 skill={skill} effort=0 dice=10")
        totals.append(played.table.last_roll.total)
    assert totals == [13, 10]


def test_damage_is_added_to_a_hit(campaign):
    lines = ("pc Tor type=warrior weapons=Maul:heavy", "foe Eel level=1 health=30", "standing Tor damage=2")
    assert named(campaign("cypher", *lines, "attack Tor Eel effort=0 dice=10").table, "Eel").health == 22
    played = campaign("d4", "pc Ann", "foe Eel hp=8", "standing Ann damage=2", "attack Ann Eel dice=3")
    assert named(played.table, "Eel").health == 5


def test_an_items_effect_goes_with_it_and_stops_when_it_breaks(campaign):
    played = campaign("cypher", "pc Tor type=warrior", *ILA, "item stash Ring", "standing stash item=Ring armor=2")
    armor = []
    for line in ("give stash Ring to=Tor", "give Tor Ring to=Ila", "break Ila Ring"):
        played.run(line)
        armor.append([named(played.table, name).armor for name in ("Tor", "Ila")])
    assert armor == [[2, 0], [0, 2], [0, 0]]


def test_an_abilitys_effect_may_count_only_while_it_is_active(campaign):
    played = campaign("cypher", *ILA)
    armor = []
    for line in (
        "standing Ila ability=salt armor=1 while_active=yes",
        "use Ila salt lasts=1h",
        "standing Ila ability=salt armor=3",
        "wait 60",
        "standing Ila ability=salt while_active=no",
        "forget Ila salt",
    ):
        played.run(line)
        armor.append(named(played.table, "Ila").armor)
    assert armor == [0, 1, 3, 0, 3, 0]


def test_a_cypher_that_is_used_up_leaves_its_text_and_its_effect(campaign):
    lines = ("item Ila Pill kind=cypher text=Bark-skinned", "standing Ila item=Pill armor=2 while_active=yes")
    ila = named(campaign("cypher", *ILA, *lines, "use Ila Pill lasts=1h").table, "Ila")
    assert (ila.armor, ila.conditions[0].text, [item.name for item in ila.items]) == (2, "Bark-skinned", [])


@pytest.mark.parametrize("game", PARTIES)
def test_an_unidentified_item_gives_nothing_away(campaign, game):
    name, lines = PARTIES[game]
    plain_view = PlayerGateway(campaign(game, *lines, f"item {name} Zircon unidentified=yes")).view()
    secret = (f"standing {name} item=Zircon armor=2 bonus=1", f"activate {name} Zircon")
    played = campaign(game, *lines, f"item {name} Zircon unidentified=yes", *secret)
    assert PlayerGateway(played).view() == plain_view and labels(played, name) == ["Zircon"]


def test_d4_armor_dice_and_rest(campaign):
    played = campaign("d4", *ANN, "foe Eel hp=8", "standing Ann ability=salt armor=1 recovery=1 bonus=1 on=melee")
    played.run("attack Ann Eel dice=1,1")
    assert (named(played.table, "Ann").hp, played.table.cards) == (4, ())
    (line,) = played.run("damage Ann 4").lines
    assert named(played.table, "Ann").hp == 1 and "4 − 1 Salt Shell" in line.detail
    for line in ('learn Ann "Salt Shell" text=Rewritten', "check Ann agile dice=2", "rest", "answer dice=1,1"):
        played.run(line)
    assert named(played.table, "Ann").hp == 3


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("cypher", "standing Ila", "Say what it adds"),
        ("cypher", "standing Ila armor=31", "30"),
        ("cypher", "standing Ila armor=1 while_active=yes", "Only an ability or an item"),
        ("cypher", "standing Ila name=Tough ability=salt armor=1", "one source"),
        ("cypher", "standing stash armor=1", "item="),
        ("cypher", "standing Ila name=Tough remove=yes", "adds nothing yet"),
        ("cypher", "activate Ila nothing", "no ability or item"),
        ("d4", "standing Ann bonus=1 on=juggling", "kind of roll"),
        ("d4", "use Ann gear lasts=1h", "supply"),
    ],
)
def test_refusals(campaign, game, line, cause):
    with pytest.raises(Refusal, match=cause):
        campaign(game, *PARTIES[game][1]).run(line)


@pytest.mark.parametrize("game", PARTIES)
def test_all_of_it_survives_a_restart_and_an_export(campaign_file, gmdesk, tmp_path, game):
    name, lines = PARTIES[game]
    effects = (f"standing {name} name=Tough armor=1", f"standing {name} ability=salt damage=1 while_active=yes")
    first, second = (
        campaign_file(game, *lines, *effects, f"activate {name} salt lasts=2h"),
        campaign_file(game, "wait 7"),
    )
    assert (
        gmdesk("export", first, "-o", tmp_path / "out.json")[0]
        == gmdesk("import", second, tmp_path / "out.json")[0]
        == 0
    )
    with open_campaign(second) as played:
        one = named(played.table, name)
        assert (one.standing[0].armor, one.abilities[-1].standing.damage) == (1, 1)
        assert active.at_hand(played.table, one)[0].figure == "2 h · +1 damage"


@pytest.mark.parametrize(
    ("game", "key", "value"), [("cypher", "ability", "Salt Shell"), ("d4", "item", "ability Salt Shell")]
)
def test_a_player_keeps_an_ability_active_and_ends_it_alone(campaign, game, key, value):
    name, lines = PARTIES[game]
    table = Seats(campaign(game, *lines))
    table[name].open("use", **{key: value})
    table[name].push("Use Salt Shell")
    assert table.named(name).conditions[0].ends_at == 60
    table[name].open("use", **{key: "end Salt Shell"})
    assert "dawn" not in repr(table[name].screen)
    table[name].push("End Salt Shell")
    assert not table.named(name).conditions


@pytest.mark.parametrize("seed", range(3))
def test_the_stored_armor_always_is_the_sum_of_its_terms(campaign, seed):
    played, dice = campaign("cypher", *ILA, "pc Tor type=warrior", "item Ila Ring"), Random(seed)
    lines = [
        *(
            f"standing {source} armor={armor}"
            for source in ("Tor", "Ila ability=salt", "Ila item=Ring")
            for armor in (0, 2)
        ),
        *(
            f"standing Ila {source} while_active={word}"
            for source in ("ability=salt", "item=Ring")
            for word in ("yes", "no")
        ),
        *(f"activate Ila {source} on={who} lasts=10m" for source in ("salt", "Ring") for who in ("Ila", "Tor")),
        *("give Ila Ring to=Tor", "give Tor Ring to=Ila", "break Ila Ring", "repair Ila Ring", "wait 6", "undo"),
        *("clear Tor Ring", "disclose Ila salt hidden=yes", "condition Tor Ring"),
    ]
    for _ in range(80):
        with suppress(Refusal):
            played.run(dice.choice(lines))
        for one in played.table.every(Character):
            assert one.armor == sum(amount for amount, _ in health.armor_terms(one))


@pytest.mark.parametrize(("lines", "total"), [((), 13), (("clear Ila Distortion",), 10)])
def test_an_effect_that_the_catalogue_knows_counts_while_it_is_kept_active(campaign, lines, total):
    played = campaign("cypher", "activate Ila Distortion", *lines, "defend Ila Ogre dice=10", sample=True)
    assert played.table.last_roll.total == total
