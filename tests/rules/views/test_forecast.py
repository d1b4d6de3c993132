"""The duels are solved here from the rulebook's figures alone, with none of the program's rules."""

import itertools
import json
import time
from functools import cache, partial

import pytest

from gmdesk.cli import main
from gmdesk.model.forecast import Fights
from gmdesk.model.forecast_batches import dice_for
from rules.core.table import Foe
from rules.cypher.views import tactics as cypher_tactics
from rules.d4 import tactics as d4_tactics
from rules.refusal import Refusal
from rules.shared import turns
from rules.views.forecast import Forecaster
from rules.views.trial_fight import TrialFight


def played(campaign, fights, **options):
    running = Fights(campaign.game, campaign.table, wanted=fights, **options)
    running.play(lambda: False)
    return running.so_far()


def mixed(branches):
    """The expectation of (win, down, rounds) over (chance, outcome) pairs."""
    return tuple(sum(chance * outcome[part] for chance, outcome in branches) for part in range(3))


def agrees(forecast, exact):
    for estimate, value in zip((forecast.win, forecast.anyone_down, forecast.rounds), exact, strict=True):
        assert abs(estimate.value - value) < 1.6 * estimate.margin


ALONE_AND_SIDE_BY_SIDE = pytest.mark.parametrize("fights", [3000, None])


@ALONE_AND_SIDE_BY_SIDE
def test_a_d4_duel(campaign, fights):
    @cache
    def duel(hp, foe, armor):
        """One die. At 0 health the character is in a last stand."""
        branches = [(1 / 4, (1, hp == 0, 0) if foe <= hit else duel(hp, foe - hit, armor)) for hit in (1, 2)]
        if armor or hp > 1:
            failure = duel(hp - (not armor), foe, False)
        else:
            failure = mixed([(1 / 4, duel(0, foe, False)), (3 / 4, (0, 1, 0))]) if hp else (0, 1, 0)
        win, down, rounds = mixed([*branches, (1 / 2, failure)])
        return win, down, rounds + 1

    agrees(played(campaign("d4", "pc Bryn second=armor", "foe Troll hp=8"), fights), duel(4, 8, True))


@ALONE_AND_SIDE_BY_SIDE
def test_a_cypher_duel(campaign, fights):
    """A Warrior (12/12/10, a medium weapon, armor 1) against level 4, health 20, damage 7, armor 1."""

    @cache
    def duel(lost, foe, turn, first, left=40):
        if foe <= 0 or lost >= 24 or not left:
            return foe <= 0, lost >= 24, 0
        rest = (not turn, first, left - 1)
        if turn:
            hale = lost < 12
            extra = {17: 1, 18: 2, 19: 3, 20: 4} if hale else dict.fromkeys(range(17, 21), 1)
            hits = [3 + extra.get(face, 0) if face + hale >= 12 else 0 for face in range(1, 21)]
            branches = [(1 / 20, duel(lost, foe - hit, *rest)) for hit in hits]
        else:
            branches = [(9 / 20, duel(lost, foe, *rest)), (11 / 20, duel(lost + 6, foe, *rest))]
        win, down, rounds = mixed(branches)
        return win, down, rounds + (turn == first)

    exact = mixed([(9 / 20, duel(0, 20, True, True)), (11 / 20, duel(0, 20, False, False))])
    lines = "pc Tor type=warrior weapons=Sword:medium armor=1", "foe Ogre level=4 health=20 damage=7 armor=1"
    agrees(played(campaign("cypher", *lines), fights), exact)


def test_it_is_repeatable_by_seed_and_changes_nothing(campaign_file, capsys):
    path = campaign_file("cypher", "start", "answer dice=20", sample=True)
    before, outputs = path.read_bytes(), []
    for seed in "112":
        assert main(["forecast", str(path), "--fights", "50", "--seed", seed, "--json"]) == 0
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1] != outputs[2]
    assert {"win", "anyone_down", "rounds"} <= outputs[0].keys()
    assert path.read_bytes() == before


def test_the_command_gives_a_seed_the_figures_that_it_was_released_with(gmdesk, campaign_file):
    path = campaign_file("d4", "foe Wyrm hp=24", sample=True)
    result = json.loads(gmdesk("forecast", path, "--fights", 300, "--json")[1])
    assert (result["win"], result["anyone_down"], result["rounds"]) == (293 / 300, 237 / 300, 3082 / 300)
    assert result["margins"]["win"] == pytest.approx(0.02403922)


@pytest.mark.parametrize("fights", [5, None])
def test_a_fight_that_cannot_end_is_undecided_at_50_rounds(campaign, fights):
    result = played(campaign("cypher", "pc Tor type=warrior", "foe Wall level=1 armor=99 damage=0"), fights)
    assert (result.win.value, result.undecided.value, result.rounds.value) == (0, 1, 50)


def test_it_starts_from_the_present_state_under_the_house_rules(campaign):
    playing = campaign("d4", "pc Bryn second=armor third=shield", "foe Troll hp=4")
    wins = [played(playing, 300).win.value]
    for line in ("set Bryn hp=1", "rule armor=story"):
        playing.run(line)
        wins.append(played(playing, 300).win.value)
    assert wins[0] > wins[1] > wins[2]


def test_an_encounter_takes_the_place_of_the_foes_on_the_table(campaign):
    playing = campaign("cypher", "pc Tor type=warrior", "foe Rat level=1", "foe Dragon level=9", "start")
    rat = playing.table.every(Foe)[0]
    assert (played(playing, 50).word, played(playing, 50, against=[rat, rat]).word) == ("deadly", "easy")


def test_it_needs_two_sides(campaign):
    with pytest.raises(Refusal, match="no foe"):
        played(campaign("d4", "pc Bryn"), 1)
    with pytest.raises(Refusal, match="no party"):
        played(campaign("d4", "foe Rat"), 1)


@pytest.mark.parametrize(("tick", "status"), [(0.2, 0), (5, 1)])
def test_a_long_forecast_stops_at_its_time_limit(gmdesk, campaign_file, monkeypatch, tick, status):
    path = campaign_file("d4", "foe Rat count=200", sample=True)
    monkeypatch.setattr(time, "monotonic", partial(next, itertools.count(0, tick)))
    code, out, said = gmdesk("forecast", path, "--json")
    assert code == status
    if status:
        assert "too large to forecast" in said
    else:
        assert 0 < json.loads(out)["fights"] < 100 and json.loads(out)["margins"]["win"] > 0.02


@pytest.mark.parametrize(
    ("game", "table", "help_for_the_party"),
    [
        ("d4", ["pc Ann", "foe Troll hp=8"], "foe Hound hp=4 pool=3 ally=yes"),
        ("d4", ["pc Ann", "foe Troll hp=8"], "condition Troll burning damage=2"),
        ("cypher", ["pc Tor type=warrior", "foe Ogre level=5"], "foe Guard level=6 ally=yes"),
        ("cypher", ["pc Tor type=warrior", "foe Ogre level=5"], "condition Ogre dazed rolls=-8"),
        ("cypher", ["pc Tor type=warrior", "foe Asp level=4", "arm Asp Bite track=2"], "arm Asp Bite"),
    ],
)
def test_allies_conditions_and_riders_count(gmdesk, campaign_file, game, table, help_for_the_party):
    def wins(*more):
        return json.loads(gmdesk("forecast", campaign_file(game, *table, *more), "--fights", 200, "--json")[1])["win"]

    assert wins(help_for_the_party) > wins() + 0.2


BUSY_TABLES = {
    "cypher": [
        "foe Giant level=6",
        "foe Guard level=3 ally=yes",
        "arm Giant Glare damage=2 condition=dazed rounds=2 track=1",
        "condition Giant prone rounds=2",
        "condition Tor burning damage=2 rounds=3",
        "help Ila Tor",
    ],
    "d4": ["foe Wyrm hp=12", "foe Hound hp=4 pool=3 ally=yes", "condition Wyrm wary rolls=5 rounds=2"],
}
LASTING = {"cypher": "level=2 health=60", "d4": "hp=40"}


def outcomes(campaign, numbers):
    forecaster = Forecaster(campaign.game, campaign.game.tactics(), campaign.table, dice_for(1, -1).random)
    return {number: forecaster.play_one(dice_for(1, number).random, lambda: False) for number in numbers}


@pytest.mark.parametrize("game", BUSY_TABLES)
def test_a_fight_does_not_depend_on_those_played_before_it(campaign, game):
    playing = campaign(game, *BUSY_TABLES[game], sample=True)
    assert outcomes(playing, range(40)) == outcomes(playing, reversed(range(40)))


@pytest.mark.parametrize("game", BUSY_TABLES)
def test_turns_that_are_passed_plainly_play_just_as_by_the_whole_rule(campaign, monkeypatch, game):
    playing = campaign(game, *BUSY_TABLES[game], "foe Wall " + LASTING[game], sample=True)
    quick = outcomes(playing, range(40))
    assert max(outcome.rounds for outcome in quick.values()) > turns.ROUNDS_A_MINUTE
    monkeypatch.setattr(TrialFight, "_pass_plainly", lambda fight: False)
    assert quick == outcomes(playing, range(40))


def test_remembered_plans_play_just_as_the_whole_actions_do(campaign, monkeypatch):
    playing = campaign("cypher", *BUSY_TABLES["cypher"], sample=True)
    quick = outcomes(playing, range(40))
    monkeypatch.setattr(cypher_tactics, "_uses_something_up", lambda character: True)
    assert quick == outcomes(playing, range(40))


def test_remembered_pools_play_just_as_the_whole_actions_do(campaign, monkeypatch):
    playing = campaign("d4", *BUSY_TABLES["d4"], sample=True)
    quick = outcomes(playing, range(40))
    monkeypatch.setattr(d4_tactics, "_has_passing_modifier", lambda character: True)
    assert quick == outcomes(playing, range(40))
