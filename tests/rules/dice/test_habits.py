"""Dice as they are typed in other dice rollers."""

import csv
import json
import random
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from rules.dice.faces import ProgramDice, RealDice
from rules.dice.notation import parse
from rules.dice.odds import QUICK, odds
from rules.dice.rolling import roll
from rules.dice.wording import in_words
from rules.refusal import Refusal
from rules.shared.free_roll import FreeRoll

with (Path(__file__).parents[2] / "inputs" / "dice.tsv").open(encoding="utf-8") as table:
    HABITS = [row[:3] for row in csv.reader(table, delimiter="\t")][1:]
MORE = [
    ("2d6!!kh1", "6,2,5", "8"),
    ("5d10 x 10", "1,2,3,4,5", "150"),
    ("(1d6+1)x10", "2", "30"),
    ("2d6x>=5", "5,1,2", "8"),
    ("1d6 radiant", "4", "4"),
    ("1d20+2 Stealth with advantage", "3,9", "11"),
    ("2d20kh1+5>=15", "3,10", "1"),
    ("floor(1d6/2+1d6/2)", "3,3", "3"),
    ("2 d 20 k h 1", "3,9", "9"),
    ("1d8 cut + 2d6 fire", "1", "refuse"),
    ("4d6 drop lowest", "1,2,3,4", "refuse"),
    ("2d6 adv", "1,2", "refuse"),
    ("d6²", "1", "refuse"),
    ("d6rr<=6", "1", "refuse"),
    ("1d6x5", "1", "refuse: `1d6*5` `1d6!5`"),
    ("1d20cs>19+2", "1", "refuse: `1d20+2`"),
]


@pytest.mark.parametrize(("typed", "faces", "right"), HABITS + MORE)
def test_a_habit(gmdesk, typed, faces, right):
    status, out, said = gmdesk("roll", typed, "--dice", faces, "--json")
    if right.startswith("refuse"):
        assert status == 1 and "This takes" not in said
        assert all(spelling in said for spelling in re.findall("`(.*?)`", right))
    else:
        assert json.loads(out)["total"] == int(right)


def test_the_preview_says_how_it_was_read():
    assert (
        FreeRoll(expression="3d6!>4")
        .outlook()
        .startswith("3 dice of 6 sides (exploding on 6, counting those that show above 4)")
    )
    assert FreeRoll(expression="d66 to hit").outlook().startswith("1 die of 66 sides · “to hit” is a comment")


def test_a_gm_roll_is_secret(campaign):
    game = campaign(
        "d4",
    )
    game.run("/r 1d20 # open dice=3")
    game.run("/gmroll 1d20 dice=12")
    assert game.table.public_roll.title == "Roll of 1d20 (open)"


def test_the_odds_of_rerolls():
    assert odds(parse("d4rr<=2")) == {3: Fraction(1, 2), 4: Fraction(1, 2)}
    assert odds(parse("d4r<=2")) == {1: Fraction(1, 8), 2: Fraction(1, 8), 3: Fraction(3, 8), 4: Fraction(3, 8)}


def test_anything_typed_is_rolled_within_its_odds_or_refused():
    parts = re.split(",", "2d6,d4,dF,3,1,+,-,/,x,(,),ceil(,!,!!,r,rr,ro,e,kh,d,min,cs,>=,<,[a],#,adv,w, ")
    dice, rolled = random.Random(1), 0
    for _ in range(3000):
        text = "3d6" + "".join(dice.choices(parts, k=dice.randint(1, 5)))
        with suppress(Refusal):
            expression = parse(text)
            assert in_words(expression)
            with suppress(Refusal):
                roll(expression, RealDice(()))
            assert roll(expression, ProgramDice(dice.random))[0] in odds(expression, QUICK), text
            rolled += 1
    assert rolled > 200


@pytest.mark.parametrize(("text", "total", "mean"), [("4d6k>3", 10, 10), ("4d6k<3+1", 2, 3)])
def test_keeping_by_a_test_adds_up_the_dice_that_pass(text, total, mean):
    rolled, dice = roll(parse(text), RealDice([1, 3, 4, 6]))
    assert rolled == total and not dice[1].kept
    assert sum(value * chance for value, chance in odds(parse(text)).items()) == mean
