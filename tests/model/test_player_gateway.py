"""What a player's request may do, and what it may not."""

import json

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from rules.views.players import Showing, View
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
    assert prompt.refusal and not prompt.buttons
    assert gateway.send(request(desk, "Ila", card=0, faces="12"))
    assert show(desk) == before
    assert not gateway.send(request(desk, "Tor", card=0, faces="12"))
    assert waiting(show(desk)) == []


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
    assert [page.value for page in gateway.view().pages] == ["attack", "check", "use", "help", "give", "free"]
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


def test_only_the_handout_and_the_partys_portraits_are_given_out(campaign):
    desk = campaign("cypher", *TABLE)
    gateway, key = PlayerGateway(desk), desk.file.add_picture(b"the villain")
    gateway.handout, gateway.showing = b"the map", Showing(picture="map")
    assert (gateway.picture("map"), gateway.picture(key)) == (b"the map", b"")
    gateway.showing = Showing()
    assert gateway.picture("map") == b""
