"""A game's file is read, or each mistake is told at its line (G1 to G8, G10)."""

import random
import re
from pathlib import Path

import pytest

from gmdesk.games.own import files
from gmdesk.games.own.draft import Draft
from rules.own import reading
from rules.own.toml_lines import lines_of
from tests.games.files import EVERY_GAME, LANTERN_ROAD, UNDER_KEEP, text

LANTERN, KEEP = text(LANTERN_ROAD), text(UNDER_KEEP)


def mistakes(source):
    with pytest.raises(reading.Mistakes) as raised:
        reading.read(source)
    return raised.value.mistakes


@pytest.mark.parametrize(
    ("source", "old", "new", "key", "cause"),
    [
        (LANTERN, 'role = "attack"', 'role = "atack"', "rolls.role", "did you mean attack?"),
        (LANTERN, 'target = "enemy"', 'taget = "enemy"', "rolls.taget", "did you mean target?"),
        (LANTERN, 'target = "enemy"', 'target = "enmy"', "rolls.target", "did you mean enemy?"),
        (LANTERN, "{6 + Grit}", "{6 + Girt}", "meters.Health", "did you mean Grit?"),
        (LANTERN, "{6 + Grit}", "{2 * Grit}", "meters.Health", "joined by + and -"),
        (LANTERN, "{6 + Grit}", "6 + Grit", "meters.Health", "goes in braces: {Grit}"),
        (LANTERN, "{6 + Grit}", "{6 + Grit", "meters.Health", "do not pair up"),
        (LANTERN, '"2d6 + {Heart}"', '"2d6{Heart}"', "rolls.dice", "need +, -, * or /"),
        (LANTERN, '"2d6 + {Heart}"', '"2d6 + {stat}"', "rolls.dice", "needs `stats`"),
        (LANTERN, '"2d6 + {Heart}"', '"2000d6"', "rolls.dice", "1,000"),
        (LANTERN, '"2d6 + {Heart}"', '"2d6 for luck"', "rolls.dice", "not dice notation"),
        (LANTERN, '"2d6 + {Heart}"', "2d6", "dice", "go in quotes"),
        (LANTERN, '"2d6 + {Heart}"', "“2d6”", "dice", "straight"),
        (LANTERN, "1d4 + {Heart}", "1d4 + {target.Harm}", "rolls.outcomes.heal", "no number that it can use"),
        (LANTERN, '["Grit", "Wits"]', '["Grit", "Wit"]', "rolls.stats", "did you mean Wits?"),
        (LANTERN, "{ Luck = 1 }", "{ Lock = 1 }", "rolls.costs.Lock", "did you mean Luck?"),
        (LANTERN, "{ Luck = 1 }", '{ Luck = "1d4" }', "rolls.costs.Luck", "cannot have dice"),
        (LANTERN, "from = 10\n", "from = 7 \n", "rolls.outcomes.from", "above 7"),
        (LANTERN, '{ name = "No better" }', '{ name = "No", from = 2 }', "rolls.outcomes.from", "first outcome"),
        (LANTERN, '{ from = 10, name = "Done"', '{ name = "Done"', "rolls.outcomes.from", "is missing"),
        (LANTERN, '{ from = 10, name = "Done"', '{ face = 6, name = "Done"', "rolls.outcomes.face", "never count"),
        (LANTERN, 'text = "The GM says', 'deal = "1", text = "The', "rolls.outcomes.deal", "needs target"),
        (LANTERN, "skip = true", 'skip = "yes"', "rolls.outcomes.choose.leaves.skip", "true or false"),
        (LANTERN, "rounds = 2", "rounds = 0", "rolls.outcomes.choose.leaves.rounds", "from 1 to 1,000"),
        (LANTERN, '"Risk it"', '"CLASH"', "rolls.name", "already a roll"),
        (LANTERN, "Wits = { start = 0", "Wits = { start = 9", "stats.Wits.start", "from -1 to 3"),
        (LANTERN, 'Luck = "2"', 'grit = "3"\nLuck = "2"', "meters.grit", "already something"),
        (LANTERN, "Armor = 0", "Armor = 0, Count = 1", "foes.stats.Count", "its own use"),
        (LANTERN, "health = 5", "health = 5.5", "foes.health", "whole number"),
        (LANTERN, "Only players", "Only\\u0007", "text", "unprintable"),
        (KEEP, "face = 20", "face = 21", "rolls.outcomes.face", "no face 21"),
        (KEEP, "face = 1,", "face = 20,", "rolls.outcomes.face", "already has the face"),
        (KEEP, '"1d20 + {Speed}"', '"1d20 + {Brawn} "', "rolls.dice", "both need the stat Brawn"),
        (KEEP, 'dice = "1d6"', 'no_dice = "1d4"\ndice = "1d6"', "rolls.no_dice", "never be rolled"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_told_once_with_its_line_key_and_cause(source, old, new, key, cause):
    (found,) = mistakes(source.replace(old, new, 1))
    assert (found.line, found.key) == (source[: source.index(old)].count("\n") + 1, key)
    assert cause in found.cause


def test_every_mistake_is_told_in_the_order_of_the_lines():
    source = LANTERN.replace("{Heart}", "{Hart}").replace("health = 5", "helth = 5")
    assert [one.line for one in mistakes(source)] == [14, 63, 64]
    assert {one.key for one in mistakes("")} == {"name", "meters", "rolls"}


def test_lines_are_found_past_quotes_comments_and_texts_of_several_lines():
    source = (
        'a = """x\n[[r]] # ]\n"""\n"b.c" = [ # ,\n 1.5,\n { d.e = \'}\' },\n]\n[[r]]\n[[r.o]]\n[[r]]\n[[r.o]]\nk = 1'
    )
    lines = lines_of(source)
    assert (lines["b.c", 0], lines["b.c", 1, "d", "e"], lines["r", 1], lines["r", 1, "o", 0, "k"]) == (5, 6, 10, 12)


def many(row, count):
    return "".join(row.format(number) for number in range(count))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (LANTERN + "#" * 200_000, "200 kB"),
        (LANTERN.replace("[meters]", many("S{} = {{start=0, least=0, most=1}}\n", 48) + "[meters]"), "at most 50"),
        (LANTERN.replace("[foes]", many("M{} = 1\n", 19) + "[foes]"), "at most 20"),
        (LANTERN + many('[[rolls]]\nname="R{}"\ndice="d6"\noutcomes=[{{name="A"}}]\n', 198), "at most 200"),
        ("a." * 90_000 + "a = 1", "too deep"),
        ("a = " + "[" * 90_000, "too deep"),
        ("a = " + "9" * 9000, "too long"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused(source, cause):
    assert cause in mistakes(source)[0].cause


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_is_the_same_game(tmp_path, encoding):
    source = LANTERN.replace("Trouble", "Ärger")
    (path := tmp_path / "game.toml").write_bytes(source.replace("\n", "\r\n").encode(encoding))
    assert files.checked_text_of(path) == source


def test_keys_and_words_ignore_case():
    source = LANTERN.replace('role = "attack"', 'Role = "Attack"').replace('"Wits"]', '"WITS"]')
    assert reading.read(source) == reading.read(LANTERN)


def test_the_manuals_game_and_its_renamings_are_sound():
    game, renamings = re.findall(r"```toml\n(.*?)```", text(Path(__file__).parents[2] / "docs/own-game.md"), re.DOTALL)
    pole, breath, tooth = renamings.splitlines()
    assert [rule.name for rule in reading.read(game).rolls] == ["Shove", "Bail"]
    for start, line in (("Oar =", pole), ('Wind = "', breath), ("stats = {", tooth)):
        game = re.sub(f"(?m)^{re.escape(start)}.*", line, game)
    renamed = reading.read(re.sub(r'(?<!was = ")(Oar|Wind|Fang)', lambda old: NEW_NAMES[old[0]], game))
    assert (renamed.stats["pole"].was, renamed.meters["breath"].was, renamed.foe_stats["tooth"].was) == (
        "oar",
        "wind",
        "fang",
    )


NEW_NAMES = {"Oar": "Pole", "Wind": "Breath", "Fang": "Tooth"}
ODD_VALUES = [
    "1",
    "-1",
    "true",
    '""',
    '"x"',
    "[]",
    "[1]",
    "[{}]",
    "{}",
    "1.5",
    "1979-05-27",
    '"{stat}d{bonus}"',
    '"1/0"',
]


@pytest.mark.parametrize("path", EVERY_GAME.values(), ids=EVERY_GAME)
def test_whatever_is_typed_the_editor_gets_mistakes_or_a_sheet_and_charts(path):
    source, chance = text(path), random.Random(1)
    Draft(source)
    values = list(re.finditer(r'(?<== )(?:"[^"]*"|-?\d+|true|\{[^{}\n]*\}|\[[^\[\]]*\])', source))
    for _ in range(120):
        value, cut = chance.choice(values), chance.randrange(len(source))
        swapped = (
            source[: value.start()] + chance.choice([*ODD_VALUES, chance.choice(values)[0]]) + source[value.end() :]
        )
        changed = chance.choice([swapped, swapped, source[:cut] + source[cut + 1 :]])
        try:
            draft = Draft(changed)
        except reading.Mistakes as found:
            assert all(1 <= one.line <= changed.count("\n") + 1 and one.cause for one in found.mistakes)
        else:
            draft.sheet()
            assert all(
                sum(one.chance for one in row) == 1 for name in draft.rolls for row in draft.chart(name).rows.values()
            )
