import pytest

from rules.campaign import bestiary
from rules.core.table import Foe
from rules.refusal import Refusal
from tests.driving import named


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_each_stock_foe_has_character_and_can_fight(campaign, game):
    desk = campaign(game)
    stock = desk.game.stock()
    assert len({foe.name for foe in stock}) >= 24
    for foe in stock:
        assert foe.text and foe.tags and (getattr(foe, "moves", None) or foe.attacks)
        desk.run(f'foe "{foe.name}"')
        assert named(desk.table, foe.name).health == foe.max_health


def test_a_copy_never_changes_its_entry(campaign):
    desk = campaign("cypher", "entry Wolf level=2 armor=1", "foe wolf count=3")
    entry = bestiary.named(desk.game, desk.table, "Wolf")
    for line in ('damage "Wolf 1" 4', 'set "Wolf 2" level=9', 'arm "Wolf 3" Howl'):
        desk.run(line)
    assert bestiary.named(desk.game, desk.table, "Wolf") == entry
    assert [(foe.health, foe.level) for foe in desk.table.every(Foe)] == [(3, 2), (6, 9), (6, 2)]


def test_a_foe_is_kept_whole_and_unnumbered(campaign):
    desk = campaign("d4", "foe Eel hp=4 count=2", 'damage "Eel 2" 3', 'keep "Eel 2"', "entry Eel copy=yes")
    assert [(foe.name, foe.health) for foe in desk.table.bestiary.values()] == [("Eel", 4), ("Eel (2)", 4)]


def test_an_encounter_starts_in_one_step_with_its_hidden_foes(campaign):
    lines = ("entry Eel hp=4", "encounter Weir foe=Eel count=2", "encounter Weir foe=Eel hidden=yes")
    desk = campaign("d4", "pc Ann", *lines, "load Weir start=yes")
    assert [(foe.name, foe.hidden) for foe in desk.table.every(Foe)] == [
        ("Eel 1", False),
        ("Eel 2", False),
        ("Eel A", True),
    ]
    assert desk.table.round == 1
    desk.undo()
    assert (desk.table.every(Foe), desk.table.fight) == ([], None)
    with pytest.raises(Refusal, match="Take Eel out of Weir first"):
        desk.run("entry Eel remove=yes")
