"""Players cannot tell a campaign with loot that nobody took from its twin without it (T16, T24, C30)."""

import random

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from tests.model.test_notebook_secrecy import all_that_players_get
from tests.model.test_secrecy import outcome

SETUP = {
    "d4": ("pc Ann", "pc Bo", "entry Rat hp=1", "encounter Nest foe=Rat"),
    "cypher": ("pc Ann type=warrior", "pc Bo type=adept", "entry Rat level=1", "encounter Nest foe=Rat"),
}
PUBLIC = (
    *("earn stash 7", "share", "pay Ann 1 to=Bo", "item stash Rope", "give stash Rope to=Ann", "item Ann Gem"),
    *(
        "load Nest start=yes",
        "load Nest start=yes",
        "rollall",
        "damage Rat 9",
        "damage Rat 9",
        "flee Rat",
        "end",
        "end",
    ),
)
SECRET = (
    *(
        "loot Rat money=5",
        "loot Rat item=Gem",
        "loot entry=Rat item=Rope",
        "loot Rat item=potion",
        "loot Rat remove=yes",
    ),
    *("loot encounter=Nest money=9 item=Map", "loot offer=yes", "earn loot 3", "pay loot 1", "item loot Gem"),
    *("drop loot Gem", "break loot Gem", "find loot"),
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_loot_that_is_not_taken_leaves_no_trace(campaign, game, seed):
    dice, plain, secret = random.Random(seed), campaign(game, *SETUP[game]), campaign(game, *SETUP[game])
    for step in range(80):
        if dice.random() < 0.4:
            outcome(secret, line := dice.choice(SECRET), step)
        elif outcome(plain, line := dice.choice(PUBLIC), step):
            assert outcome(secret, line, step), line
        assert all_that_players_get(secret) == all_that_players_get(plain), line


def test_what_is_taken_tells_nothing_of_the_rest(campaign):
    plain = campaign("d4", "pc Ann", "item loot Gem", "earn loot 4", "give loot Gem to=Ann", "pay loot 4 to=Ann")
    rich = (
        "item loot Gem text=Cursed",
        "item loot Gem",
        "earn loot 90",
        'give loot "Gem 2" to=Ann',
        "pay loot 4 to=Ann",
    )
    assert all_that_players_get(campaign("d4", "pc Ann", *rich)) == all_that_players_get(plain)


@pytest.mark.parametrize("finder", ["Ann", "stash", "loot"])
def test_one_unidentified_cypher_is_like_any_other(campaign, finder):
    one, other = (
        campaign("cypher", *SETUP["cypher"], f"find {finder} dice={faces}", "item loot Rope", "answer take")
        for faces in ("1,1,1", "6,6,5")
    )
    assert one.table != other.table
    assert all_that_players_get(one) == all_that_players_get(other)


def test_an_unidentified_artifact_keeps_its_name_and_its_odds(campaign):
    one, other = (
        campaign(
            "cypher",
            *SETUP["cypher"],
            f'item Ann {name} kind=artifact depletion="1 in {die}" unidentified=yes',
            f"use Ann {name} dice=4",
        )
        for name, die in (("Rod", "d6"), ("Orb", "d20"))
    )
    assert all_that_players_get(one) == all_that_players_get(other)


def test_players_read_their_money_the_stash_and_their_uses(campaign):
    lines = ("pc Ann", "set stash currency=marks money=1", "earn Ann 12", "item stash Rope")
    played = campaign("d4", *lines, "learn Ann Roar uses=2 per=day", "use Ann Roar")
    sheet = {
        section.title: [(entry.name, entry.figure) for entry in section.entries]
        for section in PlayerGateway(played).view().party[0].sections
    }
    assert sheet["Abilities"] == [("Roar", "1 of 2 uses a day")]
    assert sheet["Items and money"][-1] == ("Money", "12 marks")
    assert sheet["The party's stash"] == [("Rope", ""), ("Money", "1 mark")]
