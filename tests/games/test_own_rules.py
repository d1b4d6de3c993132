"""Playing a game from a file (G2 to G10). The worked examples are in `tests/scenarios/own-*.txt`."""

import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pypdf
import pytest

from gmdesk.commands import lines
from gmdesk.games.own import files
from gmdesk.games.registry import open_campaign
from gmdesk.model.forecast import Fights
from rules.core.table import Combatant
from rules.dice import notation
from rules.dice.expression import pools
from rules.dice.faces import RealDice, faces_of
from rules.own.records import Character
from rules.own.rolls import TryByButton
from rules.refusal import Refusal
from rules.shared.outcomes import Outcome, Throw
from rules.views.preview import preview
from tests.driving import named
from tests.games.files import EVERY_GAME, LANTERN_ROAD, MOTH_KNIGHTS, UNDER_KEEP, text
from tests.random_play import random_line

LANTERN, KEEP = text(LANTERN_ROAD), text(UNDER_KEEP)
LADDER = (
    *(Outcome(name="low"), Outcome(name="middle", least=1, success=True), Outcome(name="high", least=5, success=True)),
    *(Outcome(name="four", face=4), Outcome(name="one", face=1, success=True)),
)


def foreseen(played, line):
    return preview(played.game, played.table, lines.parse(played.game, played.table, line).action)


@pytest.mark.parametrize(
    "dice", ["2d6", "d8*2-3", "3d4kh1+1", "2d6kl1>=3", "3d4>=3", "4dF+2", "d6min2", "d4-d6", "(d6+1)>=4"]
)
def test_each_outcomes_chance_is_that_of_rolling_every_face(dice):
    throw = Throw(notation.parse(dice), LADDER, bonus=1, against=2)
    every = list(product(*(faces_of(pool.sides) for pool in pools(throw.expression) for _ in range(pool.count))))
    counted = Counter(throw.roll(RealDice(faces))[2].name for faces in every)
    assert {one.meaning: one.chance for one in throw.shares()} == {
        one.name: Fraction(counted[one.name], len(every)) for one in LADDER
    }


def test_a_preview_has_every_outcome_the_rolls_own_dice_and_the_conditions(campaign):
    played = campaign(UNDER_KEEP, "pc Ann brawn=2", "foe Ghoul guard=12", "condition Ann dazed rolls=-1")
    seen = foreseen(played, "try Ann strike on=Ghoul")
    assert seen.odds == "Miss 45% · Hit 45% · Mighty hit 5% · Fumble 5%"
    assert (seen.chance, len(seen.dice), seen.conditions) == (Fraction(1, 2), 1, "dazed −1")


def test_exploding_dice_are_rolled_but_their_odds_declined(campaign, game_file):
    played = campaign(game_file(LANTERN, "2d6 + {Heart}", "1d6! + {Heart}"), "pc Ann")
    assert "Exploding dice" in foreseen(played, "try Ann patch-up").stakes
    played.run("try Ann patch-up dice=6,2,3")
    assert played.table.last_roll.total == 8


def test_a_preview_shows_no_die_that_only_a_reroll_would_bring(campaign, game_file):
    played = campaign(game_file(LANTERN, "2d6 + {Heart}", "2d6rr<=3 + {Heart}"), "pc Ann")
    seen = foreseen(played, "try Ann patch-up")
    assert (len(seen.dice), seen.chance) == (2, 1)


def test_real_dice_at_a_button_are_asked_for_step_by_step(campaign):
    played = campaign(MOTH_KNIGHTS, "pc Ann", "foe Wasp health=20")
    ann, wasp = played.table.roster
    played.do(TryByButton(who=ann, roll="Tilt", on=wasp), [10])
    for line, cards, health in (
        ("answer dice=3", ["choice"], 17),
        ("answer run", ["effects"], 17),
        ("answer dice=5", [], 12),
    ):
        played.run(line)
        assert ([card.kind for card in played.table.cards], played.table.combatants[wasp].health) == (cards, health)
    with pytest.raises(Refusal, match="takes 2 faces"):
        played.run("try Ann tilt on=Wasp dice=9")


def test_dice_in_a_maximum_are_rolled_once(campaign, game_file):
    played = campaign(game_file(LANTERN, "{6 + Grit}", "{2 + Grit}d6 + {Wits}"), "pc Ann dice=6,3", "set Ann wits=2")
    for line, most in (("set Ann grit=1 dice=4", 15), ("set Ann grit=-1", 8), ("set Ann grit=1", 15)):
        played.run(line)
        assert named(played.table, "Ann").maxima["health"] == most


def test_a_name_may_have_spaces_and_any_letters(campaign, game_file):
    source = LANTERN.replace("Wits =", '"Große Tat" =').replace('"Wits"', '"Große Tat"').replace("Luck =", '"運" =')
    played = campaign(game_file(source), "pc Ann große-tat=2", "set Ann 運=1", "try Ann risk it stat=gro dice=1,1")
    assert played.game.report(played.table, named(played.table, "Ann"))["stats"]["große tat"] == 2
    assert (played.table.last_roll.total, named(played.table, "Ann").meters["運"]) == (4, 1)


def test_a_meter_past_the_third_is_a_tag_while_it_is_not_full(campaign, game_file):
    played = campaign(
        game_file(LANTERN, 'Luck = "2"', "Luck = 2\nOil = 3\nRope = 4"), "pc Ann", "damage Ann 1 meter=rope"
    )
    assert [tag.text for tag in played.game.summary(played.table, named(played.table, "Ann")).tags] == ["Rope 3/4"]
    played.run("takeback")
    assert played.game.report(played.table, named(played.table, "Ann"))["meters"]["rope"] == 4


RENAMED = (
    *("Grit = { start = 0,", 'Nerve = { was = "Grit", start = 0,', "Grit}", "Nerve}", '"Grit", "W', '"Nerve", "W'),
    *('Luck = "2"', 'Fate = { most = "3", was = "Luck" }', "{ Luck", "{ Fate"),
    *("Harm = 2", 'Hurt = { start = 2, was = "Harm" }', ".Harm", ".Hurt"),
)
PARTY = ("pc Ann grit=2 wits=1", "damage Ann 1 meter=luck", "foe Boar harm=4", "keep Boar")


def test_a_change_of_rules_keeps_numbers_and_is_one_undo_step(campaign_file, game_file, gmdesk):
    path, changed = campaign_file(LANTERN_ROAD, *PARTY), game_file(LANTERN, *RENAMED)
    before = json.loads(gmdesk("show", path, "--json")[1])["combatants"]
    assert gmdesk("import", path, changed)[0] == 1
    status, said, _ = gmdesk("import", path, changed, "--update")
    assert status == 0 and "dropped" not in said
    shown = json.loads(gmdesk("show", path, "--json")[1])
    ann, boar = shown["combatants"]
    assert (ann["stats"]["nerve"], ann["meters"]["fate"], ann["maxima"]) == (2, 1, {"health": 8, "fate": 3})
    assert boar["stats"]["hurt"] == shown["bestiary"][0]["stats"]["hurt"] == 4
    assert "Fate 1 → 2" in gmdesk("do", path, "takeback", "undo")[1]
    assert gmdesk("do", path, "undo", "try Ann clash on=Boar stat=grit dice=1,1", "undo")[0] == 0
    assert json.loads(gmdesk("show", path, "--json")[1])["combatants"] == before


def test_a_change_that_drops_a_number_says_so_first(campaign_file, game_file, gmdesk):
    path = campaign_file(LANTERN_ROAD, *PARTY, "try Ann clash on=Boar dice=6,6,1")
    changed = game_file(LANTERN, "Wits", "Cunning")
    status, _, said = gmdesk("import", path, changed)
    assert status == 1 and said.startswith("Wits is dropped from Ann. 1 waiting card")
    assert gmdesk("import", path, changed, "--update")[1].startswith("Wits is dropped from Ann.")
    with open_campaign(path) as played:
        assert named(played.table, "Ann").stats == {"grit": 2, "cunning": 0, "heart": 0} and not played.table.cards


def test_two_stats_can_swap_names_and_stay_so_at_the_next_change(campaign):
    played = campaign(LANTERN_ROAD, *PARTY)
    swapped = LANTERN.replace("Grit = {", 'Grit = { was = "Wits",').replace("Wits = {", 'Wits = { was = "Grit",')
    for source in (swapped, swapped + "# A remark."):
        played.do(files.change_to(source))
        assert named(played.table, "Ann").stats == {"grit": 1, "wits": 2, "heart": 0}


def test_a_campaign_keeps_its_own_copy_and_a_roll_does_not_write_it_again(campaign, game_file, tmp_path):
    played = campaign(path := game_file(LANTERN), "pc Ann", "try Ann risk-it")
    (tmp_path / path).unlink()
    played.save_copy(tmp_path / "copy.gmdesk")
    with open_campaign(tmp_path / "copy.gmdesk") as copy:
        assert (copy.game.title, copy.table) == ("Lantern Road", played.table)
    assert "game_file" not in played.file.images(played.file.step(back=True), back=False)


def test_a_file_with_a_mistake_makes_no_campaign(tmp_path, game_file, gmdesk):
    status, _, said = gmdesk("new", tmp_path / "new.gmdesk", "--game", game_file(LANTERN, "costs", "cost"))
    assert status == 1 and "Line 62, rolls.cost: There is no such key; did you mean costs?" in said
    assert "no such file" in gmdesk("new", tmp_path / "new.gmdesk", "--game", "gone.toml")[2]
    assert not (tmp_path / "new.gmdesk").exists()


def test_a_games_file_is_not_read_as_a_creature(campaign_file, gmdesk):
    status, _, said = gmdesk("import", campaign_file("d4"), UNDER_KEEP, "--update")
    assert status == 1 and "it is a game's file" in said


def forecast(played):
    fights = Fights(played.game, played.table, wanted=600)
    fights.play(lambda: False)
    return fights.so_far()


DUEL = """name = "Duel"
stats = { Aim = { start = 0, least = 0, most = 9 }, Wit = { start = 0, least = 0, most = 9 } }
meters = { Life = 1 }
foes = { health = 1, stats = { Aim = 0 } }
[[rolls]]
name = "Shoot"
role = "attack"
target = "enemy"
stats = ["Aim", "Wit"]
dice = "1d4 + {stat}"
outcomes = [{ name = "Miss" }, { from = 4, name = "Hit", choose = [{ name = "Kill", deal = 1 }, { name = "Spare" }] }]
[[rolls]]
name = "Duck"
role = "defense"
dice = "1d4"
outcomes = [{ name = "Shot", take = 1 }, { from = 3, name = "Safe" }]
"""
INITIATIVE = '[[rolls]]\nname = "Draw"\nrole = "initiative"\ndice = "1d2"\noutcomes = [{ name = "Drawn" }]'


@pytest.mark.parametrize(
    ("more", "wins"), [("", 2 / 3), (INITIATIVE, 3 / 4 * 2 / 3 + 1 / 4 * 1 / 3)], ids=["first", "draw"]
)
def test_a_forecast_plays_the_best_stat_the_first_option_the_defense_and_initiative(campaign, game_file, more, wins):
    result = forecast(campaign(game_file(DUEL + more), "pc Ann wit=1", "foe Bandit"))
    assert abs(result.win.value - wins) < result.win.margin * 1.3 and result.unit == "life"


def test_the_bestiary_goes_out_to_a_spreadsheet_and_comes_back(campaign_file, gmdesk, tmp_path):
    (sheet := tmp_path / "foes.csv").write_text("Name;HP;harm;Armour;Colour\nBoar;9;3;-1;brown\nRat;2;;;grey\n")
    one, other, third = (campaign_file(LANTERN_ROAD, "pc Ann grit=2") for _ in range(3))
    assert gmdesk("import", one, sheet)[0] == 0
    for path, name in ((other, "out.csv"), (third, "out.json")):
        assert gmdesk("export", one, "-o", tmp_path / name)[0] == gmdesk("import", path, tmp_path / name)[0] == 0
    for path in (one, other, third):
        entries = json.loads(gmdesk("show", path, "--json")[1])["bestiary"]
        figures = [(entry["maxima"]["health"], *entry["stats"].values()) for entry in entries]
        assert figures == [(9, 3, -1), (2, 2, 0)]
    assert "which Under Keep lacks" in gmdesk("import", campaign_file(UNDER_KEEP), tmp_path / "out.json")[1]


def test_paper_has_the_games_rolls_and_no_secret(campaign_file, gmdesk, tmp_path, qapp):
    path = campaign_file(MOTH_KNIGHTS, "pc Ann")
    for flags in ((), ("--page", "rules"), ("--page", "blank")):
        assert gmdesk("print", path, *flags, "-o", tmp_path / "out.pdf")[0] == 0
        words = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "out.pdf").pages).split())
        assert "Resist the lamp" in words and "Singed" in words
        assert "always calls" not in words and "Shell 6" not in words and "Venom" not in words


@pytest.mark.parametrize("path", EVERY_GAME.values(), ids=EVERY_GAME)
def test_random_lines_keep_meters_and_states_in_step_and_reopen_alike(campaign, path):
    played, chance = campaign(path, "pc Ann", "pc Bo", "foe Rat count=2", "foe Dog ally=yes"), random.Random(2)
    often = ["try", "try", "try", "call", "answer", "answer", "next", "start", "heal", "damage", "takeback", "rollall"]
    rolled = 0
    for _ in range(200):
        line = random_line(chance, played, often)
        if line.startswith(("try", "call")) and "on=" not in line and chance.random() < 0.7:
            line += f' on="{chance.choice(played.table.every(Combatant)).name}"'
        with suppress(Refusal):
            rolled += bool(played.run(line).rolls)
        for one in played.table.every(Character):
            assert min(one.meters.values()) >= 0 and one.out == (next(iter(one.meters.values())) == 0), line
    with open_campaign(played.path, write=False) as again:
        assert again.table == played.table and rolled


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_another_games_window_imports_none_of_it(campaign_file, game):
    program = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from gmdesk.window.app import Shell; shell = Shell(); shell.open(Path(sys.argv[1])); shell.window.desk;"
        "shell.window.close(); print([name for name in sys.modules if name.startswith(('rules.own', 'gmdesk.games.own',"
        "'gmdesk.pages.game_editor'))])"
    )
    path = campaign_file(game, sample=True)
    assert subprocess.check_output([sys.executable, "-c", program, path], text=True).strip() == "[]"
