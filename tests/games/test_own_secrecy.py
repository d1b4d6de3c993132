"""In a game from a file too, players cannot tell a fight with secrets from its twin without them (T14 to T16)."""

import random

import pytest

from gmdesk.model.player_gateway import PlayerGateway
from rules.core.table import Character, Foe
from rules.views.players import Request, players_table
from rules.words import plain
from tests.games.files import LANTERN_ROAD, MOTH_KNIGHTS, POOL, UNDER_KEEP, text
from tests.model.test_secrecy import all_that_players_get, assert_twins, outcome, seen

ROLLS = {
    LANTERN_ROAD: ('try {pc} clash on="{foe}"', "try {pc} patch-up", 'call clash on="{foe}" who={pc}'),
    UNDER_KEEP: ('try {pc} strike on="{foe}"', 'try "{foe}" maul on={pc}', "call test"),
    MOTH_KNIGHTS: ('try {pc} tilt on="{foe}"', 'try "{foe}" sting on={pc}', "answer dazzle"),
}
PUBLIC = ("next", "next", "next", "start", "rollall", "rollall", "dismiss", "end", "foe Goblin count=2", "heal {pc} 3")
PUBLIC += ('damage "{foe}" 2', 'condition "{foe}" dazed rounds=2 rolls=-1', 'flee "{foe}"', "done {pc}")
SECRET = ("foe Goblin health=9 hidden=yes", "foe Lurker hidden=yes count=2", 'damage "{lurker}" 3', 'remove "{lurker}"')
SECRET += ('try "{lurker}" initiative', "note {pc} hush", "condition {pc} cursed rounds=2 hidden=yes", "log hush")


def filled(line, chance, table):
    def one_of(names):
        return chance.choice(list(names) or ["nobody"])

    return line.format(
        pc=one_of(one.name for one in table.every(Character)),
        foe=one_of(one.name for one in table.every(Foe) if not one.hidden),
        lurker=one_of(one.name for one in table.every(Foe) if one.hidden),
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ROLLS, ids=["lantern", "keep", "moth"])
def test_a_fight_with_secrets_looks_like_its_twin(campaign, game, seed):
    chance = random.Random(seed)
    usual, secret = (campaign(game, "pc Ann", "pc Bo", "foe Wolf health=30") for _ in range(2))
    for step in range(80):
        if chance.random() < 0.3:
            outcome(secret, line := filled(chance.choice(SECRET), chance, secret.table), step)
        elif outcome(usual, line := filled(chance.choice(PUBLIC + ROLLS[game] * 2), chance, usual.table), step):
            assert outcome(secret, line, step), line
            while secret.table.active and secret.table.active.hidden:
                secret.run("next")
        assert seen(secret) == seen(usual), line


TABLE = ("pc Ann", "foe Ghoul health=200", "foe Dog health=200 ally=yes")
# Each face fails or succeeds against both twins: players may learn from an outcome.
KEEP_FIGHT = (
    *("start dice=9,3", "answer dice=20", "try Ann strike on=Ghoul dice=2", "try Ann strike on=Ghoul dice=19,4"),
    *("try Ghoul maul on=Ann dice=19,2", "try Ghoul maul on=Ann dice=2", "try Dog maul on=Ghoul dice=18,3"),
    *("try Ghoul maul on=Dog dice=18,3", "try Ghoul initiative dice=10", "call strike on=Ghoul", "answer dice=18"),
    *("answer dice=3", "takeback", "end"),
)


@pytest.mark.parametrize("who", ["Ghoul", "Dog"])
@pytest.mark.parametrize("secret", ["guard=14", "fight=4", "speed=2", "health=300 max_health=300"])
def test_a_foes_numbers_change_nothing_that_players_get(campaign, who, secret):
    twins = campaign(UNDER_KEEP, *TABLE), campaign(UNDER_KEEP, *TABLE, f"set {who} {secret}")
    one, other = (players_table(each.game, each.table) for each in twins)
    assert one == other
    assert_twins(*twins, KEEP_FIGHT)


def test_nor_do_they_in_a_total_in_damage_or_in_the_size_of_a_pool(campaign, game_file):
    game = game_file(text(LANTERN_ROAD), '"Wits"]\ndice = "2d6 + {stat}"', '"Wits"]\ndice = "2d6 - {target.Armor}"')
    lines = ("try Ann clash on=Ghoul dice=4,5,6", "try Ann clash on=Ghoul dice=6,6,5", "answer press-on")
    assert_twins(campaign(game, *TABLE), campaign(game, *TABLE, "set Ghoul armor=1"), lines)
    lines = [("try Ghoul lash on=Ann dice=5,1,1", "try Ghoul lash on=Ann dice=5,1,1,1")]
    assert_twins(campaign(POOL, *TABLE), campaign(POOL, *TABLE, "set Ghoul menace=4"), lines)


def test_the_usual_foes_numbers_and_secret_words_in_the_file_stay_with_the_gm(campaign, game_file):
    words = ("Strike", 'Strike"\ntext = "Hard. %%hush%%', '"Miss" }', '"Miss", text = "Wide. <!-- hush -->" }')
    other = game_file(text(UNDER_KEEP), "Fight = 2, Speed = 0, Guard = 11", "Fight = 3, Speed = 1, Guard = 13", *words)
    twins = campaign(game_file(text(UNDER_KEEP), *words), *TABLE), campaign(other, *TABLE)
    assert_twins(*twins, KEEP_FIGHT)
    sheets = [PlayerGateway(each).own(1) for each in twins]
    assert sheets[0] == sheets[1] and "Wide." in str(sheets[0])
    assert "hush" not in str([sheets, all_that_players_get(twins[0])])


def test_an_unclosed_secret_in_an_outcomes_text_ends_with_that_text(campaign, game_file):
    game = game_file(text(UNDER_KEEP), '"Hit", success', '"Hit", text = "Good. %%hush", success')
    played = campaign(game, *TABLE, "try Ann strike on=Ghoul dice=15,1")
    assert plain(PlayerGateway(played).view().log[-1][0]).endswith("Hit. Good. Ghoul takes 2 and is hurt.")


def test_a_difficulty_that_is_called_against_a_foe_stays_with_the_gm(campaign, game_file):
    game = game_file(text(UNDER_KEEP), 'name = "Test"', 'name = "Test"\ntarget = "enemy"')
    lines = (("call test on=Ghoul difficulty=9", "call test on=Ghoul difficulty=15"), "answer dice=18")
    assert_twins(campaign(game, *TABLE), campaign(game, *TABLE), lines)


def test_players_see_odds_that_rest_on_no_secret_or_that_the_gm_shows(campaign):
    def stakes(game, *lines):
        return PlayerGateway(campaign(game, *TABLE, *lines)).prompt(Request(who=1, page="attack")).stakes

    assert stakes(LANTERN_ROAD) == "Driven back 42% · Trade blows 42% · Clean hit 17% · 2d6 + 0"
    assert stakes(UNDER_KEEP, "set Ghoul guard=15") == "1d20 + 1"
    assert stakes(UNDER_KEEP, "set Ghoul guard=15", "rule show_difficulty=yes").startswith("Miss 60% · Hit 30%")


def test_players_are_told_their_own_damage_but_not_an_allys(campaign):
    played = campaign(UNDER_KEEP, *TABLE)
    (strike,) = played.run("try Ann strike on=Ghoul dice=15,4").lines
    assert "Ghoul takes 5 and is hurt." in plain(strike.public)
    (maul,) = played.run("try Dog maul on=Ghoul dice=18,3").lines
    assert plain(maul.public).endswith(". Ghoul is hurt.")
