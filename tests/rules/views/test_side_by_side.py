import itertools
import random
from collections import Counter

import pytest

from rules.core.table import Foe
from rules.d4.tactics import D4Tactics
from rules.dice.faces import faces_of
from rules.views.forecast import Forecaster


class OnlyRolling(D4Tactics):
    """Each turn rolls two dice and notes their faces, so that every fight lasts for 50 rounds."""

    def __init__(self, sides):
        super().__init__()
        self.sides, self.faces = sides, {}

    def attack(self, play, character, foe):
        self.faces.setdefault(play, []).extend(die.face for die in play.dice.several(2, self.sides))


def faces_by_fight(campaign, sides, fights):
    playing, tactics = campaign("d4", "pc Ann", "pc Bo", "foe Rat"), OnlyRolling(sides)
    chance = random.Random(1).random
    Forecaster(playing.game, tactics, playing.table, chance).play_side_by_side(fights, chance, lambda: False)
    return list(tactics.faces.values())


def test_four_fights_share_out_the_quarters_of_every_die(campaign):
    for faces in zip(*faces_by_fight(campaign, 20, 4), strict=True):
        assert sorted((face - 1) // 5 for face in faces) == [0, 1, 2, 3]


@pytest.mark.parametrize("sides", [0, 4, 6])
@pytest.mark.parametrize("gap", [1, 2, 4])
def test_each_fight_has_fair_dice_that_do_not_remember(campaign, sides, gap):
    """The gaps are those to the next die of a turn, to the next turn, and to the next round."""
    pairs = Counter(
        pair for faces in faces_by_fight(campaign, sides, 41) for pair in zip(faces, faces[gap:], strict=False)
    )
    assert set(pairs) == set(itertools.product(faces_of(sides), repeat=2))
    for count in pairs.values():
        assert count == pytest.approx(pairs.total() / len(pairs), rel=0.25)


def test_a_batch_that_is_given_up_counts_for_nothing(campaign):
    playing, chance = campaign("d4", "pc Ann", "foe Rat hp=1"), random.Random(1).random
    forecaster = Forecaster(playing.game, playing.game.tactics(), playing.table, chance, playing.table.every(Foe))
    assert forecaster.play_side_by_side(20, chance, iter([False, True]).__next__) == []
