"""The recap, read as a player would."""

import random
import shutil
import time
from pathlib import Path

import pytest

from gmdesk.games.registry import open_campaign
from gmdesk.model import journal
from rules.campaign.notebook import handouts, pages
from rules.refusal import Refusal
from rules.text import secrets, tree
from rules.words import plain


def told(campaign, **options):
    story = (one for night in journal.nights(campaign) for one in journal.recap(campaign, night, **options))
    return [plain(journal.marked(one)) for one in story]


def play(campaign, *lines):
    for line in lines:
        campaign.run(line)
    return campaign


D4_EVENING = """
pc Ann
pc Bo
goal Stop the wheel
page Mill text="It turns. %%Oswin turns it.%%"
page Mill shown=yes
log "The door hangs open." public=yes
log Oswin is watching
foe Rat hp=1 count=3
foe Miller hp=5
foe Eel hp=1 hidden=yes
loot "Rat 1" money=25
loot "Rat 1" item="Silver key"
start
attack Ann "Rat 1" dice=4
attack Ann "Rat 2" dice=4
damage Eel 1
damage Bo 99
answer dice=3
heal Bo 1
damage "Rat 3" 1
flee Miller
end
answer share
resolve Stop the wheel
rest
"""


def test_a_d4_evening(campaign):
    desk = play(campaign("d4"), *D4_EVENING.strip().splitlines())
    story = [
        "Ann and Bo join the party. A new goal: Stop the wheel.",
        "Mill",
        "The door hangs open.",
        "Ann and Bo fight Rat (×3) and Miller. Ann fells Rat 1 and Rat 2. Bo falls. Bo gets up again. "
        "Rat 3 falls. Miller flees. After 1 round the fight is over.",
        "The party finds 25 coins and Silver key. The party resolves a goal: Stop the wheel. Ann and Bo reach level 2.",
        "The party rests for 4 hours.",
    ]
    assert told(desk) == story
    assert [text for text in told(desk, secrets=True) if text not in story] == [
        "GM only: Oswin is watching.",
        "GM only: Eel falls.",
    ]


@pytest.mark.parametrize(
    ("between", "story"),
    [
        (["damage Miller 9"], "Ann fells Rat and Eel. Miller falls."),
        (["foe Imp hp=1", "attack Ann Imp dice=4"], "Ann fells Rat. Imp joins the fight. Ann fells Imp and Eel."),
        (["foe Imp hp=1"], "Ann fells Rat. Imp joins the fight. Ann fells Eel."),
        (["log Thunder! public=yes"], "Ann fells Rat. Thunder! Ann fells Eel."),
        (
            ["damage Ann 99", "answer dice=3", "heal Ann 4"],
            "Ann fells Rat. Ann falls. Ann gets up again. Ann fells Eel.",
        ),
    ],
)
def test_deeds_share_a_sentence_only_where_that_puts_none_before_its_cause(campaign, between, story):
    desk = campaign("d4", "pc Ann", "pc Bo", "foe Rat hp=1", "foe Eel hp=1", "foe Miller hp=5", "start")
    play(desk, "attack Ann Rat dice=4", *between, "attack Ann Eel dice=4")
    assert told(desk)[-1] == f"Ann and Bo fight Rat, Eel and Miller. {story}"


def test_a_last_stand_has_its_end(campaign):
    desk = campaign("d4", "pc Ann", "pc Bo", "foe Rat hp=1", "start", "damage Ann 99", "answer dice=4", "damage Ann 9")
    assert told(desk)[-1].endswith("Ann falls. Ann makes a last stand. Ann is knocked out.")


def cypher_fight(campaign):
    desk = campaign("cypher", "pc Tor type=warrior", "foe Ogre level=2 health=5 damage=60", "start")
    return play(desk, "answer dice=15")


def test_a_cypher_evening_sums_up_its_xp(campaign):
    desk = cypher_fight(campaign)
    play(desk, "foe Wolf level=1 health=1", "foe Guard level=2 ally=yes", "attack Guard Wolf dice=15")
    play(desk, "attack Tor Ogre dice=19", "answer damage", "end", "find Tor", "find Tor", "pc Ila type=adept")
    play(desk, "intrude Tor The floor gives way", "answer accept", "xp 2", "xp 14 who=Tor")
    play(desk, "advance Tor effort", "advance Tor edge pool=might", "advance Tor pools points=4,0,0")
    play(desk, "advance Tor training skill=climbing")
    *story, rewards = told(desk)
    assert story == [
        "Tor joins the party.",
        "Tor fights Ogre. Wolf joins the fight. Guard stands with the party. Guard fells Wolf. Tor fells Ogre. "
        "After 1 round the fight is over.",
        "Tor finds something unidentified (×2). Ila joins the party. The GM intrudes on Tor: The floor gives way.",
    ]
    assert rewards.startswith("Over the night, Tor earns 17 XP; Ila earns 3 XP. Tor advances: ")
    assert rewards.endswith("Tor reaches tier 2.")


def test_a_death_is_told_unless_it_is_undone_taken_back_or_rerolled(campaign):
    for mending in (["undo"], ["takeback"], ["reroll Tor dice=15"]):
        desk = play(cypher_fight(campaign), "xp 1", "defend Tor Ogre dice=2")
        assert told(desk)[1] == "Tor fights Ogre. Ogre kills Tor."
        play(desk, *mending, "end")
        assert told(desk)[1] == "Tor fights Ogre. After 1 round the fight is over, with Ogre still standing."


def test_a_foe_is_told_by_its_last_fate(campaign):
    desk = campaign("d4", "pc Ann", "foe Rat hp=1", "foe Bat hp=1", "start", "flee Rat", "flee Rat back=yes")
    play(desk, "attack Ann Bat dice=4", "takeback", "attack Ann Rat dice=4")
    assert told(desk)[1:] == ["Ann fights Rat and Bat. Ann fells Rat."]


def test_wording_makes_no_fight_and_names_are_left_as_they_are(campaign):
    desk = campaign("d4", 'pc "The party"', 'foe "A fight begins" hp=1', "start")
    play(desk, 'log "The fight ends" public=yes', 'attack "The party" "A fight begins" dice=4')
    assert told(desk)[1:] == ["The party fights A fight begins. The fight ends. The party fells A fight begins."]


def test_a_page_is_a_scene_only_while_players_may_read_it(campaign):
    desk = campaign("d4", "page Crypt", "page Inn", "page Crypt shown=yes", "page Inn shown=yes", "pc Ann")
    assert told(desk) == ["The players are shown Crypt.", "Inn", "Ann joins the party."]
    play(desk, "page Crypt shown=no", "page Inn name=Tavern")
    assert told(desk) == ["Tavern", "Ann joins the party."]


def test_an_encounter_begins_a_paragraph_and_its_name_is_a_secret(campaign):
    desk = campaign("d4", "pc Ann", "entry Eel hp=1", "encounter Trap foe=Eel count=2", "load Trap")
    assert told(desk) == ["Ann joins the party.", "Eel 1 and Eel 2 appear."]
    assert told(desk, secrets=True)[1] == "GM only: Encounter: Trap."


def test_a_night_of_preparation_has_no_number(campaign, monkeypatch):
    desk = campaign("d4", "log plans")
    with pytest.raises(Refusal, match="No night has been played"):
        desk.run("recap")
    later = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    desk.run("pc Ann")
    assert [night.title.split(",")[0] for night in journal.nights(desk)] == ["Preparation", "Night 1"]
    with pytest.raises(Refusal, match="no night 2: the journal has 1 night"):
        desk.run("recap night=2")


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_the_first_release_s_lines_are_told_in_their_own_words(game, tmp_path):
    path = shutil.copyfile(Path(__file__).parents[1] / "saves" / f"format-1-{game}.gmdesk", tmp_path / "old.gmdesk")
    with open_campaign(path) as desk:
        lines = [entry.line for entry in desk.log(10_000, public=True) if entry.line.kind in ("story", "note")]
        story = " ".join(told(desk))
    assert lines and all(plain(line.public) in story for line in lines)


def test_a_recap_becomes_a_page_in_one_step_and_replaces_none(campaign):
    desk = campaign("d4", 'pc "*5%* Ann"', 'log "MARKER 9%% MARKER%"', 'log "#fine ==x==" public=yes')
    play(desk, "recap", "recap secrets=yes")
    public, whole = (pages.named(desk.table, name) for name in ("Recap of night 1", "Recap of night 1 (2)"))
    assert "MARKER" in whole.text and secrets.for_players(whole.text) == public.text
    assert (public.folder, public.tags, public.shown) == ("Recaps", (), 0)
    read = tree.words_of(handouts.preview(desk.table, public)[1])
    assert "*5%* Ann" in read and "#fine ==x==" in read
    desk.undo()
    assert list(desk.table.pages.values()) == [public]
    before = told(desk)
    desk.run('page "Recap of night 1" shown=yes')
    assert told(desk) == before


def _public_line(dice, game):
    foe, who = dice.choice(["Rat", "Bat", "Ogre"]), dice.choice(["Ann", "Bo"])
    figures, face = ("hp=2", 4) if game == "d4" else ("level=1", 15)
    return dice.choice(
        [
            *(f"foe {foe} {figures}", f"attack {who} {foe} dice={face}", f"damage {foe} 9", f"flee {foe}"),
            *("start", "start", "end", "dismiss", "rest", "log Rain public=yes", f"damage {who} 2", f"heal {who} 2"),
            *(f"page {dice.choice(['Mill', 'Inn'])} text=Dark shown=yes", f"resolve {foe}"),
        ]
    )


def _secret_lines(dice, game, number):
    name, figures = f"MARKER{number}x", "hp=2" if game == "d4" else "level=1"
    lurker = f"foe {name} {figures} hidden=yes"
    return dice.choice(
        [
            [lurker],
            [lurker, f"damage {name} 9"],
            [lurker, f"flee {name}"],
            [lurker, f"keep {name}", f"encounter {name} foe={name} hidden=yes", f"load {name}"],
            [f"log {name}"],
            [f"page {name} text=Plot shown=yes", f"page {name} shown=no"],
            [f"progress {name} of=2 hidden=yes", f"progress {name} by=2"],
        ]
    )


@pytest.mark.parametrize("game", ["d4", "cypher"])
@pytest.mark.parametrize("seed", range(3))
def test_twins_with_and_without_secrets_have_one_recap(campaign, game, seed):
    dice, kind = random.Random(seed), "" if game == "d4" else "type=warrior"
    bare, secretive = (campaign(game, f"pc Ann {kind}", f"pc Bo {kind}") for _ in range(2))
    for number in range(60):
        if dice.random() < 0.4:
            play(secretive, *_secret_lines(dice, game, number))
        line = _public_line(dice, game)
        try:
            bare.run(line)
        except Refusal:
            continue
        secretive.run(line)
    assert told(secretive) == told(bare)
    assert "MARKER" in " ".join(told(secretive, secrets=True))
    with_secrets, without = journal.draft(secretive, None, secrets=True), journal.draft(bare, None, secrets=False)
    assert secrets.for_players(with_secrets.text) == without.text


def test_a_foe_that_is_hidden_again_leaves_the_players_copy(campaign):
    desk = play(cypher_fight(campaign), "defend Tor Ogre dice=2", "hide Ogre")
    assert told(desk)[1:] == ["A fight breaks out. Tor dies."]
