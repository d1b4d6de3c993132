"""Cards to cut out."""

from typing import get_args

import pytest
from msgspec.structs import replace

from gmdesk.games.registry import plugin_of
from gmdesk.printing import documents, output
from gmdesk.printing.pictograms import pictogram
from rules.core.table import Item, ItemKind
from tests.driving import named
from tests.printing.reading import read, squashed, text, text_of_file

pytestmark = pytest.mark.usefixtures("qapp")

FINDS = (
    "item Tor Glowglobe kind=cypher level=4 text=Shines",
    "item Tor MARKER kind=cypher level=MARKER text=MARKER unidentified=yes",
)


def cards(desk, *items):
    return documents.cards(plugin_of(desk.game).paper(), [replace(named(desk.table, "Ann"), items=items)])


@pytest.mark.parametrize("paper", output.PAPERS)
def test_nine_go_on_a_page(campaign, paper):
    desk = campaign("d4", "pc Ann")
    pages = read(cards(desk, *(Item(name=f"Thing {number}") for number in range(10))), paper)
    assert [page.extract_text().count("Carried by Ann") for page in pages] == [9, 1]


def test_a_long_text_goes_on_to_further_cards(campaign):
    words = [f"word{number}x" for number in range(300)]
    printed = text(cards(campaign("d4", "pc Ann"), Item(name="Tome", text=" ".join(words))))
    assert [word for word in printed.split() if word.startswith("word")] == words
    assert "Tome, continued" in printed


def test_unidentified_things_cannot_be_told_apart(campaign):
    desk = campaign("cypher", "pc Ann type=adept")
    bow = Item(name="Bow of Ash", kind="weapon", reach="bow", text="Burns.", uses=3, broken=True, unidentified=True)
    assert cards(desk, bow) == cards(desk, Item(name="Pebble", unidentified=True))
    one, other = (Item(name=name, kind="cypher", level=name, text=name, unidentified=True) for name in "12")
    assert cards(desk, one) == cards(desk, other)


def test_the_command_prints_every_item_or_only_cyphers(gmdesk, campaign_file, tmp_path):
    path, out = campaign_file("cypher", *FINDS, sample=True), tmp_path / "cards.pdf"
    for page, has_maul in (("cards", True), ("cyphers", False)):
        assert gmdesk("print", path, "Tor", "--page", page, "-o", out)[0] == 0
        printed = text_of_file(out)
        assert squashed("Glowglobe cypher · level 4 used Shines") in printed and "Unidentified" in printed
        assert ("Maul" in printed, "MARKER" in printed, "Knife" in printed) == (has_maul, False, False)
    status, _, said = gmdesk("print", path, "Sable", "--page", "cyphers", "-o", out)
    assert (status, said) == (1, "None of these characters carries a cypher.\n")


def test_the_stash_has_cards_unless_characters_are_named(gmdesk, campaign_file, tmp_path):
    path, out = campaign_file("d4", "pc Ann", "item stash Lantern"), tmp_path / "cards.pdf"
    for names, has_lantern in (((), True), (("Ann",), False)):
        assert gmdesk("print", path, *names, "--page", "cards", "-o", out)[0] == 0
        assert (squashed("Lantern In the stash") in text_of_file(out)) == has_lantern


def test_each_kind_of_item_has_a_picture_of_its_own(campaign):
    kinds = get_args(ItemKind)
    (block,) = (
        cards(campaign("cypher", "pc Ann type=adept"), *(Item(name=kind, kind=kind) for kind in kinds)).bands[0].blocks
    )
    assert len({tuple(pictogram(40, name=card.pictogram)) for card in block.cards}) == len(kinds)


def test_a_depletion_stays_on_one_line(campaign):
    lamp = Item(name="Lamp", kind="artifact", level="4", depletion="1 in d20")
    (page,) = read(cards(campaign("cypher", "pc Ann type=adept"), lamp))
    assert any("depletion1ind20" in squashed(line) for line in page.extract_text().splitlines())
