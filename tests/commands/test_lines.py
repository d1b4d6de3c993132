import pytest

from gmdesk.commands.completion import complete
from gmdesk.commands.grammar import quoted, split
from rules.refusal import Refusal
from tests.driving import named


@pytest.mark.parametrize("text", ["Tor", "Goblin 1", 'The "Rat"', "a=b", "O'Neil", "竜"])
def test_quoting_round_trips(text):
    assert [(word.key, word.text) for word in split(f"{quoted(text)} k={quoted(text)}")] == [("", text), ("k", text)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("atack Tor Ogre", "did you mean attack"),
        ("attack Tor", "needs FOE"),
        ("attack Tor Ogre Wolf", "one word too many"),
        ("attack Tor Ogre efort=1", "no key “efort”"),
        ("attack Tor Ogre effort=1 effort=2", "given twice"),
        ("attack Tor Ogre effort=lots", "whole number"),
        ("attack Tor W", "could be Wolf 1 or Wolf 2"),
        ("attack Ogre Tor", "Ogre is not a character"),
        ('foe "Rat level=1', "never closed"),
        ("damage Tor -1", "from 0"),
        ("damage Tor 99999999999", "beyond"),
        ("next dice=3", "no fight"),
        ("wait 5 dice=3", "no dice"),
        ("set Tor armor=3", "cannot be set"),
        ("set Tor might=-1", "from 0"),
        ("foe \x07 level=1", "unprintable"),
        ("foe Rat level=1 count=201", "200"),
        ("log " + "x" * 20_001, "20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_refused_with_its_cause(campaign, line, cause):
    playing = campaign("cypher", sample=True)
    before = playing.table
    with pytest.raises(Refusal, match=cause):
        playing.run(line)
    assert playing.table is before


def test_a_name_with_a_comma_is_one_name(campaign):
    playing = campaign("d4", 'foe "Grak, the Bold" hp=4', 'damage "Grak, the" 1')
    assert named(playing.table, "Grak, the Bold").health == 3


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("atta", ["attack "]),
        ("attack t", ["attack Tor "]),
        ("attack Tor w", ['attack Tor "Wolf 1" ', 'attack Tor "Wolf 2" ']),
        ("attack Tor Ogre eff", ["attack Tor Ogre effort="]),
        ("attack Tor Ogre weapon=ma", ["attack Tor Ogre weapon=Maul "]),
        ("set Tor might_", ["set Tor might_edge="]),
        ("rule effort=l", ["rule effort=levels "]),
    ],
)
def test_completion(campaign, line, expected):
    played = campaign("cypher", sample=True)
    assert [found.line for found in complete(played.game, played.table, line)] == expected


def test_the_preview_of_a_line(campaign):
    assert campaign("cypher", sample=True).foretell("defend ila og").startswith("Ila defends against Ogre · 45%")


@pytest.mark.parametrize("name", ["“Old Tom”", "„Old Tom“", "«Old Tom»", "”Old Tom”"])
def test_curly_quotes_group_words(campaign, name):
    game = campaign("d4", f"pc {name}", "pc Ann", f"set {name} player={name}", f"absent Ann,{name}")
    tom = game.table.combatants[game.table.roster[0]]
    assert (tom.name, tom.player, tom.absent) == ("Old Tom", "Old Tom", True)


@pytest.mark.parametrize("text", ["said “go home” twice", "is 5” tall", "“never closed"])
def test_curly_quotes_in_a_sentence_stay(campaign, text):
    game = campaign("d4", "pc Ann", f"note Ann {text}", f'note Ann "{text}"')
    assert game.table.combatants[game.table.roster[0]].note == f"{text}\n{text}"
