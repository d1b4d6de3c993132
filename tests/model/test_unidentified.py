"""An unidentified item of any kind keeps its name from the players."""

import random
from contextlib import suppress

import pytest

from gmdesk.games.registry import (
    plugin_of,
)
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.printing import blocks, documents
from rules.core.table import Character
from rules.refusal import Refusal
from rules.views.players import Request
from tests.driving import named
from tests.importing.samples import CHARACTER, imported, item, written

KINDS = {
    "d4": ["kind=gear uses=9", "kind=weapon reach=ranged", "kind=armor", "kind=shield"],
    "cypher": ["kind=gear uses=9", "kind=weapon bonus=2", "kind=armor", "kind=shield", "kind=cypher level=Zorb"],
}
PLAY = ["attack Ann Rat", "attack Ann Rat", "defend Ann Rat", "use Ann Zorb", "break Ann Zorb", "repair Ann Zorb"]
PLAY += ["answer ammo", "answer armor", "answer shield", "answer ammo", "dismiss", "heal Ann 9", "give Ann Zorb to=Bo"]
PLAY += ["give Bo Zorb to=Ann", "give Bo Zorb to=Ann", "item Ann Zorb edit=yes text=Zorbish"]


def all_that_players_get(campaign):
    gateway = PlayerGateway(campaign)
    view = gateway.view(1000)
    prompts = [gateway.prompt(Request(who=view.party[0].id, page=page.value)) for page in view.pages]
    paper = [
        blocks.as_text(documents.summary(campaign, plugin_of(campaign.game).paper(), one))
        for one in campaign.table.every(Character)
    ]
    return repr((view, prompts, paper))


@pytest.mark.parametrize(("game", "kind"), [(game, kind) for game in KINDS for kind in KINDS[game]])
def test_it_is_never_named_until_it_is_identified(campaign, game, kind):
    pc, foe = ("", "hp=999") if game == "d4" else ("type=warrior", "level=1 health=999")
    played = campaign(game, f"pc Ann {pc}", f"pc Bo {pc}", f"foe Rat {foe}")
    for line in ("drop Ann melee", "drop Ann ranged") if game == "d4" else ():
        played.run(line)
    played.run(f"item Ann Zorb {kind} text=Zorbish unidentified=yes")
    dice = random.Random(3)
    for step in range(150):
        with suppress(Refusal):
            played.run(dice.choice(PLAY))
        if step % 30 == 0:
            assert "Zorb" not in all_that_players_get(played)
    assert "Zorb" not in all_that_players_get(played)
    played.run(f"item Ann Wand {kind} unidentified=yes")
    played.run("item Ann Wand edit=yes unidentified=no")
    assert "identifies Wand" in all_that_players_get(played)


def test_a_known_item_is_not_numbered_after_an_unidentified_one(campaign):
    played = campaign("d4", "pc Ann", "item Ann Wand unidentified=yes", "item Ann Wand")
    assert "Wand 2" not in all_that_players_get(played)
    assert [(one.name, one.unidentified) for one in named(played.table, "Ann").items[-2:]] == [
        ("Wand 2", True),
        ("Wand", False),
    ]


@pytest.mark.parametrize("kind", ["artifact", "equipment", "cypher", "armor", "attack"])
def test_foundry_items_of_every_kind_come_unidentified(campaign, tmp_path, kind):
    played, ann = campaign("cypher"), CHARACTER | {"name": "Ann", "items": [item(kind, "Zorb", identified=False)]}
    imported(played, written(tmp_path / "ann.json", ann))
    assert "uses Zorb" in played.run("use Ann Zorb").lines[0].text
    assert "Zorb" not in all_that_players_get(played)
