"""What a player's request may do, and what it may not."""

import json

import pytest

from gmdesk.importing.notebook import gallery_files
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.storage.savefile import picture_key
from rules.core.table import Character
from rules.views.players import Showing, View
from rules.words import plain
from tests import images
from tests.player_requests import public_id, request

TABLE = (
    "pc Tor type=warrior weapons=Maul:heavy",
    "pc Ila type=adept",
    "foe Ogre level=4 health=40",
    "foe Lurker level=9 hidden=yes",
)


@pytest.fixture
def show(gmdesk):
    return lambda campaign: json.loads(gmdesk("show", campaign.path, "--json")[1])


def waiting(report):
    return [(card["kind"], card["who"]) for card in report["cards"]]


def test_a_player_answers_only_their_own_card(campaign, show):
    desk = campaign("cypher", *TABLE, "call might 9 who=Tor")
    gateway, before = PlayerGateway(desk), show(desk)
    prompt = gateway.prompt(request(desk, "Ila", card=0))
    assert prompt.refusal and all(button.off for button in prompt.buttons)
    assert gateway.send(request(desk, "Ila", card=0, faces="12"))
    assert show(desk) == before
    assert not gateway.send(request(desk, "Tor", card=0, faces="12"))
    assert waiting(show(desk)) == []


def test_a_foe_is_nobodys_to_play(campaign):
    desk = campaign("cypher", *TABLE)
    assert PlayerGateway(desk).send(request(desk, "Ogre", page="attack")) == "Pick your character."


def test_cards_that_players_cannot_see_do_not_shift_the_one_they_answer(campaign, show):
    unseen = ("check Tor might 9 dice=1", "attack Tor Ogre dice=19", "hide Ogre")
    desk = campaign("cypher", *TABLE, *unseen, "call might 9 who=Tor", "call speed 9 who=Ila", "call speed 9 who=Tor")
    gateway, kept = PlayerGateway(desk), [("complication", None), ("minor_effect", "Tor")]
    assert [gateway.view().name_of(card.who) for card in gateway.view().cards] == ["Tor", "Ila", "Tor"]
    assert not gateway.send(request(desk, "Tor", card=4, faces="12"))
    assert gateway.view().roll.title == "Tor rolls Speed"
    assert waiting(show(desk)) == [*kept, ("call", "Tor"), ("call", "Ila")]
    assert not gateway.send(request(desk, "Tor", card=2, faces="12"))
    assert waiting(show(desk)) == [*kept, ("call", "Ila")]


@pytest.mark.parametrize(
    "fields",
    [
        {"who": "Tor", "card": 0},
        {"who": "Tor", "card": -2},
        {"who": "Tor", "card": 1, "button": -1},
        {"who": "Tor", "page": "attack", "button": 1},
        {"who": "Tor", "page": "attack", "faces": "21"},
        {"who": "Tor", "page": "undo"},
        {"who": "Ogre", "page": "attack"},
        {"who": "", "page": "free"},
    ],
    ids=str,
)
def test_a_request_for_what_was_not_offered_changes_nothing(campaign, show, fields):
    desk = campaign("cypher", *TABLE, "check Tor might 9 dice=1", "call might 9 who=Tor")
    before = show(desk)
    assert PlayerGateway(desk).send(request(desk, **fields))
    assert show(desk) == before


def test_the_gms_page_is_neither_listed_nor_taken(campaign, show):
    desk = campaign("d4", "pc Ann", "foe Ogre", "start", "next")
    gateway, before = PlayerGateway(desk), show(desk)
    assert "move" not in [page.value for page in gateway.view().pages]
    assert gateway.view().page == "check"
    assert gateway.send(request(desk, "Ann", page="move"))
    assert show(desk) == before


@pytest.mark.parametrize("setting", ["locked", "blank"])
def test_a_locked_or_blank_screen_takes_no_request(campaign, show, setting):
    desk = campaign("cypher", *TABLE, "call might 9 who=Tor")
    gateway, before = PlayerGateway(desk), show(desk)
    gateway.showing = Showing(**{setting: True})
    for asked in (request(desk, "Tor", page="attack"), request(desk, "Tor", card=0)):
        assert "locked" in gateway.send(asked) and "locked" in gateway.prompt(asked).refusal
    assert show(desk) == before


def test_a_blank_screen_is_given_nothing(campaign):
    gateway = PlayerGateway(campaign("cypher", *TABLE))
    gateway.showing = Showing(blank=True, text="The letter")
    assert gateway.view() == View(showing=Showing(blank=True))


def test_the_gms_fields_are_neither_shown_nor_taken(campaign, show):
    desk = campaign("cypher", *TABLE, "arm Ogre Rock")
    gateway = PlayerGateway(desk)
    keys = {
        field.key
        for page in gateway.view().pages
        for field in gateway.prompt(request(desk, "Tor", page=page.value)).fields
    }
    assert "effort" in keys and keys.isdisjoint({"bonus", "difficulty", "attack", "into", "secret", "expression"})
    assert gateway.send(request(desk, "Tor", page="attack", picks={"foe": "4"}, faces="2"))
    assert gateway.send(request(desk, "Tor", page="attack", picks={"help": "trained"}, faces="2"))
    picks = {"bonus": "30", "effort": "0"}
    assert not gateway.send(request(desk, "Tor", page="attack", picks=picks, faces="2"))
    assert gateway.view().roll.title == "Tor attacks Ogre"
    assert show(desk)["last_roll"] == {"faces": [2], "result": 2, "success": False, "margin": -10}


def test_a_players_blow_meets_the_foes_true_figures(campaign, show):
    desk = campaign("cypher", *TABLE, "set Ogre armor=2")
    gateway = PlayerGateway(desk)
    for face in ("11", "12"):
        assert not gateway.send(request(desk, "Tor", page="attack", picks={"effort": "0"}, faces=face))
    assert [one["health"] for one in show(desk)["combatants"] if one["name"] == "Ogre"] == [36]


def test_a_refusal_that_rests_on_a_secret_gives_no_reason(campaign, show):
    desk = campaign("cypher", "pc Ila type=speaker abilities=terrifying-presence", "foe Ogre level=9")
    before = show(desk)
    asked = request(
        desk, "Ila", page="use", picks={"ability": "Terrifying Presence", "on": str(public_id(desk, "Ogre"))}
    )
    assert not PlayerGateway(desk).prompt(asked).refusal
    refusal = PlayerGateway(desk).send(asked)
    assert refusal and "level" not in refusal
    assert show(desk) == before


def test_only_a_picture_that_is_shown_is_given_out(campaign):
    desk = campaign("cypher", *TABLE)
    gateway, secret = PlayerGateway(desk), gallery_files.add(desk, "villain.png", images.png("blue")).key
    gallery_files.show(desk, "door.png", images.png())
    door = picture_key(images.png())
    assert (gateway.picture(door), gateway.picture(secret)) == (images.png(), b"")
    desk.run("undo")
    assert gateway.picture(door) == b""


D4 = ("pc Ann", "pc Bo", "foe Ogre hp=9")


def headline(gateway):
    news = gateway.view().headline
    return plain(news.text), news.roll and [die.face for die in news.roll.dice]


def test_the_headline_keeps_its_die_through_turns_and_edits(campaign):
    desk = campaign("d4", *D4, "foe Rat hp=1", "start", "attack Ann Rat dice=4", "next", "set Bo gear=1", "log hush")
    assert headline(PlayerGateway(desk)) == ("Ann fells Rat: absolute success.", [4])


@pytest.mark.parametrize(
    ("line", "told"), [("reveal Imp", "Imp appears"), ("end", "The fight ends"), ("resolve Win", "Win")]
)
def test_a_die_does_not_linger_over_what_comes_next(campaign, line, told):
    desk = campaign("d4", *D4, "goal Win", "foe Imp hidden=yes", "start", "attack Ann Ogre dice=4", line)
    gateway = PlayerGateway(desk)
    assert told in headline(gateway)[0] and headline(gateway)[1] is None
    desk.undo()
    assert headline(gateway)[1] == [4]


def test_a_player_ends_their_own_turn_and_no_other(campaign):
    desk = campaign("d4", *D4, "foe Imp hidden=yes", "start", "move Imp 2")
    gateway = PlayerGateway(desk)
    assert "does not have the turn" in gateway.send(request(desk, "Bo", page="done"))
    assert not gateway.send(request(desk, "Ann", page="done"))
    assert gateway.send(request(desk, "Ann", page="done"))
    assert desk.table.active.name == "Imp"


def test_a_player_hands_over_only_what_they_have(campaign):
    kit = ("set Ann potions=1 bandages=2", 'item Ann "Potion of flight"', "item Ann Orb unidentified=yes")
    desk = campaign("d4", *D4, *kit)
    gateway = PlayerGateway(desk)
    gifts = ("supply potion", "supply potion", "supply bandage", "item Orb", "item melee")
    refused = [bool(gateway.send(request(desk, "Ann", page="give", picks={"what": what}))) for what in gifts]
    ann, bo = desk.table.every(Character)
    assert refused == [False, True, False, True, False]
    assert (ann.potions, bo.potions, ann.bandages, bo.bandages) == (0, 1, 1, 1)
    assert {"Orb", "Potion of flight"} <= {item.name for item in ann.items}


def test_a_typed_give_prefers_an_item_to_a_supply(campaign):
    desk = campaign("d4", *D4, "set Ann potions=1", 'item Ann "Potion of flight"', "give Ann potion to=Bo")
    assert [one.potions for one in desk.table.every(Character)] == [1, 0]
    desk.run("give Ann potion to=Bo")
    assert [one.potions for one in desk.table.every(Character)] == [0, 1]


def test_help_given_ahead_counts_on_one_cypher_roll(campaign):
    desk = campaign("cypher", *TABLE)
    gateway = PlayerGateway(desk)
    assert not gateway.send(request(desk, "Ila", page="help"))
    assert "already helping" in gateway.send(request(desk, "Ila", page="help"))
    totals = []
    for line in ("start", "answer effort=0 dice=10", *["check Tor speed 9 effort=0 dice=10"] * 2):
        totals += [roll.total for roll in desk.run(line).rolls]
    assert totals == [10, 13, 10]


def test_a_player_answers_an_allys_called_defense(campaign):
    desk = campaign("cypher", *TABLE, "foe Guard level=3 ally=yes", "call speed against=Ogre who=Guard")
    gateway = PlayerGateway(desk)
    assert gateway.send(request(desk, "Guard", page="give")) and gateway.send(request(desk, "Tor", card=0))
    assert not gateway.send(request(desk, "Guard", card=0, faces="2"))
    assert headline(gateway) == ("Guard is hit by Ogre.", [2])


def test_advice_that_rests_on_a_difficulty_is_given_only_with_the_odds(campaign):
    desk = campaign("cypher", "rule preset=book", "pc Tor type=warrior weapons=Knife:light", "foe Rat level=1")
    gateway, asked = PlayerGateway(desk), request(desk, "Tor", page="attack")
    assert (gateway.prompt(asked).advice, len(gateway.prompt(asked).buttons)) == ("", 1)
    assert gateway.send(request(desk, "Tor", page="attack", button=1))
    desk.run("rule show_difficulty=yes")
    assert "no roll" in gateway.prompt(asked).advice and gateway.prompt(asked).buttons[1].label == "Just succeed"


def test_a_level_up_by_a_player_leaves_the_ability_to_the_gm(campaign):
    desk = campaign("d4", "pc Ann", "goal Win", "resolve Win")
    gateway = PlayerGateway(desk)
    assert not gateway.send(request(desk, "Ann", card=0, button=1)) and not gateway.view().cards
    desk.run('answer ability="Walks on water"')
    (ann,) = desk.table.every(Character)
    assert (ann.agile, [ability.name for ability in ann.abilities]) == (2, ["Walks on water"])


def test_a_rest_card_says_how_many_dice_it_takes(campaign):
    desk = campaign("d4", "pc Ann", "set Ann hp=1 bandages=1", "rest bandage=Ann")
    assert PlayerGateway(desk).view().cards[0].prompt == "Ann has rested with a bandage. Roll 3d4."


def test_the_sheet_has_abilities_with_their_text_items_and_money(campaign):
    desk = campaign("cypher", "pc Ila type=adept abilities=ward weapons=Knife:light", "set Ila money=35")
    sheet = {section.title: section.entries for section in PlayerGateway(desk).view().party[0].sections}
    assert [(one.name, one.figure, bool(one.text)) for one in sheet["Abilities"]] == [("Ward", "always on", True)]
    carried = [(one.name, one.figure) for one in sheet["Items and money"]]
    assert carried == [("Knife", "light melee · 2 damage"), ("Money", "35 coins")]


def test_listeners_hear_of_a_change_in_what_is_shown(campaign):
    gateway, heard = PlayerGateway(campaign("d4")), []
    gateway.listeners.append(lambda: heard.append(gateway.showing.text))
    for text in ("Halt", "Halt", ""):
        gateway.hand_out(text)
    assert heard == ["Halt", ""]
