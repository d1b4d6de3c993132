"""The page of rules, with which someone can play."""

import pytest

from gmdesk.games.registry import plugin_of
from gmdesk.printing import documents, output
from gmdesk.printing.blocks import as_text
from tests.printing.reading import read, squashed, text

pytestmark = pytest.mark.usefixtures("qapp")


def rules(desk):
    plugin = plugin_of(desk.game)
    return documents.rules(desk, plugin.paper(), plugin.rules_text())


def settings(game):
    """No change, each preset, and every switch at its wordiest."""
    wordiest = (f"{name}={max(one.values, key=lambda at: len(one.values[at]))}" for name, one in game.switches.items())
    return [*(f"preset={preset}" for preset in reversed(game.presets)), " ".join(wordiest)]


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_it_is_one_page_under_any_house_rules(campaign, game):
    desk = campaign(game)
    pages = [rules(desk)]
    for setting in settings(desk.game):
        desk.run(f"rule {setting}")
        pages.append(rules(desk))
    for paper in output.PAPERS:
        assert [len(read(page, paper)) for page in pages] == [1] * len(pages)


def test_the_d4_page_has_all_that_play_needs(campaign):
    printed = squashed(text(rules(campaign("d4"))))
    for words in (
        *("4 Absolute success", "3 Partial success", "2 Partial failure", "1 Absolute failure"),
        *("Worse position Roll one die fewer", "you still roll. Roll two dice and keep the lowest"),
        *("A bandage adds one die", "Adventuring Gear (3 uses) or a shield", "You begin with 4 of 4"),
        *("4 The foe takes 2 damage", "breaks in doing so. Neither stops damage that the GM deals"),
        *("2 You are unconscious for 5d4 minutes", "1 The intruder has the drop", "Stat 2, 2d4 44% 31% 19% 6% 75%"),
    ):
        assert squashed(words) in printed


def test_the_cypher_page_has_all_that_play_needs(campaign):
    printed = squashed(text(rules(campaign("cypher"))))
    for words in (
        *("the difficulty or more succeeds", "Three times its level", "less the pool's edge", "18 +2 damage"),
        *("Immediate The same zone", "Short The next zone", "Long Any further zone", "Short is 15 to 50 feet"),
        *("Dazed, hindered −3 on every roll", "Pinned Cannot change zone", "its damage is its level"),
        *("A recovery restores 1d6 points", "One empty pool is impaired", "Adept 7 / 9 / 12"),
    ):
        assert squashed(words) in printed


@pytest.mark.parametrize(
    ("game", "setting", "gone", "there"),
    [
        ("d4", "armor=story", "breaks in doing so", "change no numbers"),
        ("d4", "zero_dice=one", "keep the lowest", "Roll a single die"),
        ("cypher", "conditions=labels", "Dazed", "only what an ability or the GM spells out"),
        ("cypher", "preset=book", "Each point from the roll's pool", "together add 6 at most"),
    ],
)
def test_it_follows_the_house_rules(campaign, game, setting, gone, there):
    desk = campaign(game)
    before = as_text(rules(desk))
    desk.run(f"rule {setting}")
    after = as_text(rules(desk))
    assert (gone in before, there in before, gone in after, there in after) == (True, False, False, True)
