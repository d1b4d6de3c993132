import itertools
import json
import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from rules.dice.expression import pools
from rules.dice.faces import ProgramDice, RealDice, TrialDice, faces_of
from rules.dice.notation import parse
from rules.dice.odds import QUICK, odds
from rules.dice.rolling import roll
from rules.refusal import Refusal


def total(text, *faces):
    source = RealDice(faces)
    result, dice = roll(parse(text), source)
    source.finish()
    assert tuple(die.face for die in dice) == faces
    return result


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20", [13], 13),
        (" 3 D 6 + 2 ", [1, 2, 3], 8),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("2d20kh1", [4, 17], 17),
        ("2d20KL1", [4, 17], 4),
        ("4d6dl1", [3, 1, 6, 1], 10),
        ("4d6dh1", [3, 1, 6, 1], 5),
        ("3d6!", [6, 6, 2, 1, 3], 18),
        ("2d6r1", [1, 1, 4], 5),
        ("5d10>=7", [7, 6, 10, 1, 8], 3),
        ("(d4+1)*2-d6/4", [3, 5], 7),
        ("-d4/2", [3], -2),
        ("2+3*4", [], 14),
    ],
)
def test_notation(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("1001d6", [], "1,000"),
        ("600d6+600d6", [], "1,000"),
        ("d1001", [], "1,000"),
        ("d0", [], "sides"),
        ("1+" * 100 + "1", [], "200 characters"),
        ("(" * 21 + "1" + ")" * 21, [], "20 nested"),
        ("d1!", [], "for ever"),
        ("d6!", [6] * 1000 + [1], "explosions included"),
        ("2d6 3", [], "nothing between"),
        ("2d", [], "Cannot read"),
        ("d6/(d2-1)", [3, 1], "zero"),
        ("2d6", [3], "takes 2 faces, not 1"),
        ("d6", [3, 3], "takes 1 face, not 2"),
        ("d6", [7], "no face 7"),
        ("", [], "what to roll"),
    ],
)
def test_bad_rolls_name_their_cause(text, faces, cause):
    with pytest.raises(Refusal, match=cause):
        total(text, *faces)


@pytest.mark.parametrize(
    "text",
    [
        "2d6",
        "4d4dl1",
        "3d6kl2",
        "3dF",
        "3d6>=5",
        "4d4kh2>=3",
        "d6*d4/3-1",
        "2d4dh2",
        "d6/d3",
        "3d4min2kh2",
        "ceil(d6/2+d4/3)",
        "(2d6+1)>=7",
    ],
)
def test_odds_agree_with_rolling_every_face(text):
    sides = [faces_of(pool.sides) for pool in pools(parse(text)) for _ in range(pool.count)]
    seen = Counter(total(text, *faces) for faces in itertools.product(*sides))
    assert odds(parse(text)) == {value: Fraction(ways, seen.total()) for value, ways in seen.items()}


def test_a_reroll_is_made_once():
    assert odds(parse("d4r1")) == {1: Fraction(1, 16), 2: Fraction(5, 16), 3: Fraction(5, 16), 4: Fraction(5, 16)}


@pytest.mark.parametrize("text", ["100d100", "1000d1000kh500", "3d6!", "d1000*d1000*d1000"])
def test_odds_that_cannot_be_listed_are_declined_but_the_roll_works(text):
    with pytest.raises(Refusal, match="rolled"):
        odds(parse(text))
    assert roll(parse(text), ProgramDice(random.Random(1).random))[0] > 0


def test_the_program_rolls_every_face_and_no_other():
    dice = ProgramDice(random.Random(1).random)
    assert {dice.roll(6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert {dice.roll(0) for _ in range(200)} == {-1, 0, 1}


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_previews_weights_agree_with_enumeration(count, lowest):
    trial = TrialDice(None)
    trial.keep_one(count, 4, lowest=lowest)
    seen = Counter(map(min if lowest else max, itertools.product(range(1, 5), repeat=count)))
    assert trial.weights() == {face: Fraction(ways, 4**count) for face, ways in seen.items()}


def test_the_best_of_dice_with_many_sides():
    assert odds(parse("2d1000kh1")) == {face: Fraction(2 * face - 1, 10**6) for face in range(1, 1001)}


def test_odds_with_very_long_fractions_are_printed(gmdesk):
    status, out, _ = gmdesk("odds", "--json", "720d1000r1>=1000")
    assert (status, len(json.loads(out)), json.loads(out)["0"][-4321:]) == (0, 721, "1" + "0" * 4320)


def test_any_roll_has_odds_that_add_up_or_a_refusal():
    dice, answered = random.Random(1), 0
    for _ in range(150):
        count, sides = dice.choice([1, 2, 3, 9, 1000]), dice.choice([1, 2, 6, 100, 700, 1000, "F"])
        text = f"{count}d{sides}{dice.choice(['', 'r1'])}{dice.choice(['', 'kh1', 'kl2', 'dl1', 'dh1'])}"
        with suppress(Refusal):
            assert sum(odds(parse(text + dice.choice(["", ">=3", "*9999", "/d2"])), QUICK).values()) == 1, text
            answered += 1
    assert answered > 50
