"""A player's seat, by example (T28 to T31)."""

import pytest

from gmdesk.games.registry import open_campaign
from rules.refusal import Refusal
from rules.views.seat.presses import CHANGED, Open, Push
from rules.words import plain
from tests.seats import Seats

CYPHER = (
    *("pc Tor type=warrior weapons=Maul:heavy", "pc Ila type=adept abilities=onslaught"),
    *("foe Ogre level=4 health=40", "foe Wolf level=2 health=20 count=2 distance=short"),
    *("start", "answer dice=18", "answer dice=17"),
)
D4 = ("pc Ann", "pc Bo", "set Ann potions=1 bandages=1", "foe Ogre hp=9", "foe Rat hp=1", "start")


@pytest.fixture
def seats(campaign, monkeypatch):
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 1.0)
    return lambda game, *lines: Seats(campaign(game, *lines))


def headline(table):
    return plain(f"{table.view.headline.text} {table.view.headline.detail}")


def test_picks_outlast_moving_closer(seats):
    table = seats("cypher", *CYPHER)
    tor = table["Tor"]
    tor.tap("Wolf 2")
    tor.pick(power=2)
    tor.push("Move closer")
    assert (tor.main, tor.screen.advice) == ("Attack Wolf 2", "")
    tor.push("Attack", "10")
    assert [table.named(name).health for name in ("Wolf 1", "Wolf 2")] == [20, 12]


def test_what_was_not_picked_follows_the_turn(seats):
    table = seats("cypher", *CYPHER, "turn Ogre")
    tor = table["Tor"]
    tor.pick(effort=2)
    table.run('turn "Wolf 2"')
    assert (tor.main, tor.value("effort")) == ("Defend against Wolf 2", "2")


@pytest.mark.parametrize("seat", ["Ann", None])
def test_an_opened_page_stays_when_the_turn_passes(seats, seat):
    table = seats("d4", *D4, "damage Ann 2")
    table[seat].open("use")
    table.run("next", "next", "next", "next", "next")
    assert (table[seat].main, table[seat].screen.advice) == ("Drink a potion", "It is not Ann’s turn.")


def test_when_the_last_foe_goes_no_check_takes_the_attacks_place(seats):
    table = seats("d4", *D4)
    ann = table["Ann"]
    table.run("damage Ogre,Rat 9")
    assert (ann.labels, ann.screen.note) == (["End my turn"], "There is no foe in sight.")


@pytest.mark.parametrize("meanwhile", [["damage Imp 9"], ["undo", "foe Dragon"]])
def test_a_picked_foe_is_never_swapped(seats, meanwhile):
    table = seats("d4", *D4, "foe Imp")
    ann = table["Ann"]
    ann.tap("Imp")
    table.run(*meanwhile)
    assert ann.labels == ["End my turn"] and "fallen or gone" in ann.screen.note


def test_a_picked_item_is_never_swapped(seats):
    table = seats("d4", *D4, "item Ann Rope", "item Ann Lamp")
    ann = table["Ann"]
    ann.open("give", what="item Rope")
    assert ann.main == "Give Rope to Bo"
    table.run("drop Ann Rope")
    assert ann.labels == ["End my turn"] and "no longer possible" in ann.screen.note


def test_a_kill_leaves_no_error_and_no_effects_on_the_fallen(seats):
    table = seats("cypher", *CYPHER, "set Ogre health=1")
    tor = table["Tor"]
    tor.push("Attack Ogre", "20")
    assert tor.labels == ["Act again", "Tell how it falls"]
    tor.push("Act again")
    assert (tor.main, tor.screen.note, tor.screen.refusal) == ("Attack Wolf 1", "", "")


def test_buttons_take_no_press_for_a_second_after_a_press_or_a_change(seats):
    table = seats("d4", *D4)
    ann, bo = table["Ann"], table["Bo"]
    ann.push("Attack", "3")
    ann.push("End my turn", after=0.9)
    assert table.view.turn == ann.owner
    ann.push("End my turn", after=0.1)
    bo.push("Attack", "3", after=0.9)
    assert table.named("Ogre").health == 8
    bo.push("Attack", "3", after=0.1)
    bo.tap("Rat")
    assert table.named("Ogre").health == 7


def test_a_players_own_pick_holds_nothing(seats):
    table = seats("d4", *D4)
    table["Ann"].tap("Rat")
    table["Ann"].push("Attack Rat", "3", after=0)
    assert table.named("Rat").out


def test_a_press_on_buttons_that_have_changed_does_nothing(seats):
    table = seats("cypher", *CYPHER, "turn Ogre")
    tor = table["Tor"]
    seen = tor.screen.terms
    table.run("next")
    table.now, before = 5, table.campaign.table
    tor.seat.press(Push(0, seen))
    assert table.campaign.table is before and tor.screen.refusal == CHANGED


def test_having_acted_agrees_with_an_undo_and_a_restart(seats):
    table = seats("d4", *D4)
    ann = table["Ann"]
    ann.open("free")
    ann.push("Roll d20")
    assert ann.main == "Attack Ogre"
    ann.push("Attack", "3")
    assert ann.main == "End my turn"
    table.run("undo")
    assert ann.main == "Attack Ogre"
    table.run("redo")
    table.campaign.close()
    with open_campaign(table.campaign.path) as reopened:
        ann = Seats(reopened)["Ann"]
        assert ann.main == "End my turn" and "Ann hits Ogre" in ann.news[-1]
        ann.open("attack")
        assert (ann.main, ann.screen.advice) == ("Attack Ogre", "Ann has already acted this turn.")


def test_out_of_turn_is_said_first(seats):
    bo = seats("d4", *D4)["Bo"]
    assert (bo.labels, bo.main, bo.screen.advice) == (["Attack Ogre"], None, "It is not Bo’s turn.")


def test_a_long_recovery_in_a_fight_is_asked_about(seats):
    table = seats("cypher", *CYPHER, "set Tor recoveries_used=3", "damage Tor 5")
    tor = table["Tor"]
    tor.open("recover")
    tor.push("Recover for ten hours", "2")
    assert "does not fit a fight" in tor.screen.advice and table.named("Tor").recoveries_used == 3
    tor.push("Recover for ten hours anyway")
    assert table.named("Tor").recoveries_used == 0 and "Tor recovers 2" in tor.news[-1]


def test_an_initiative_reroll_names_its_roll_takes_a_real_die_and_loses_no_turn(seats):
    table = seats("cypher", *CYPHER[:-1], "xp 1", "answer dice=2")
    table["Ila"].push("Reroll Ila’s initiative, 1 XP", "20")
    assert [table.view.name_of(who) for who in (table.view.turn, table.view.next)] == ["Ila", "Tor"]
    assert (table.view.round, table.campaign.table.fight.acted) == (1, ())
    table["Ila"].push("Attack", "2")
    assert not any("initiative" in label for label in table["Tor"].labels)


def test_a_limited_attack_ability_is_not_offered_under_item(seats):
    ann = seats("d4", *D4, "learn Ann Feint attack_with=charming uses=1 per=fight")["Ann"]
    assert "Feint" in str(ann.screen.fields)
    ann.open("use")
    assert "Feint" not in str(ann.screen.fields)


def test_a_foes_move_is_told_with_its_damage(seats):
    table = seats("d4", *D4, "set Bo hp=2", "act Ogre smash on=Bo damage=2")
    assert "Bo takes 2 and is falling" in headline(table)
    assert table["Bo"].news[-2:] == ["Ogre makes a move on Bo. ", "Bo takes 2 and is falling. health 2 → 0"]


def test_each_keeps_their_own_dice_until_their_next_roll(seats):
    table = seats("cypher", *CYPHER, *["damage Tor,Ila 1"] * 6)
    rolled = [[die.face for told in one.news for die in told.dice] for one in table.view.party]
    assert rolled == [[18], [17]] and len(table["Tor"].news) == 3


@pytest.mark.parametrize(
    ("lines", "who", "told"),
    [
        (["attack Tor Ogre dice=19", "answer damage"], "Tor", "Tor deals +3 damage to Ogre."),
        (["intrude Tor", "answer accept"], "Ila", "Ila gets +1 XP from Tor."),
        (["condition Ila burning damage=2", "next"], "Ila", "Ila takes 2. burning"),
        (["condition Ila marked"], "Ila", "Ila is now marked."),
    ],
)
def test_what_happens_is_told_to_whom_it_happens(seats, lines, who, told):
    assert seats("cypher", *CYPHER, *lines)[who].news[-1].startswith(told)


def test_news_of_a_foe_that_is_hidden_again_is_withdrawn(seats):
    table = seats("d4", *D4, "attack Ann Ogre dice=3", "hide Ogre")
    assert "Ogre" not in str(table["Ann"].news)


def test_a_public_undo_is_told_and_a_secret_one_is_not(seats):
    table = seats("d4", *D4)
    table.run("log hush", "undo")
    assert not table.view.undone
    table.run("damage Ann 1", "undo", "log hush")
    assert "undid" in table.view.undone
    table.run("next")
    assert not table.view.undone


def test_a_card_has_its_words_and_does_not_hide_the_turn(seats):
    screen = seats("cypher", *CYPHER, 'intrude Tor "The {who} floor gives way"')["Tor"].screen
    assert "The {who} floor gives way" in screen.card.prompt and screen.status.startswith("Your turn")


@pytest.mark.parametrize("before", [[], ["next"]])
def test_before_a_hidden_foe_the_turn_is_said_to_be_ended(seats, before):
    table = seats("d4", *D4, "foe Imp hidden=yes", "move Imp 2", *before)
    ann = table["Ann"]
    ann.push("End my turn")
    assert (ann.labels, ann.screen.status) == ([], "Your turn is ended. The table waits for the GM.")
    assert table.campaign.table.active.name == "Imp"
    table.run("undo")
    assert table.view.undone and ann.main == "Attack Ogre"
    table.run("redo", "next")
    assert table["Bo"].screen.status == "Your turn"


def test_one_who_is_down_can_end_the_turn_and_a_friend_is_led_to_a_potion(seats):
    table = seats("d4", *D4, "damage Bo 4", "answer dice=3", "next")
    ann, bo = table["Ann"], table["Bo"]
    assert (bo.main, bo.screen.note) == ("End my turn", "Bo is down and cannot act.")
    assert plain(table.view.log[-1][0]) == "Bo has the turn, but is down."
    (lead,) = ann.screen.shortcuts
    ann.seat.press(Open(lead.page, lead.picks))
    ann.push("Use a potion on Bo", "2")
    assert bo.main == "Attack Ogre"


def test_paying_and_the_stash(seats):
    table = seats("d4", "pc Ann", "pc Bo", "set Ann money=20", "item stash Rope")
    ann, bo = table["Ann"], table["Bo"]
    for to, label in (("", "Pay 3 coins"), (bo.owner, "Give 3 coins to Bo"), ("stash", "Put 3 coins in the stash")):
        ann.open("pay", amount=3, to=to)
        ann.push(label)
    bo.open("take", amount=2)
    bo.push("Take 2 coins from the stash")
    bo.open("take", what="item Rope")
    assert (table.named("Ann").money, table.named("Bo").money, table.campaign.table.stash.money) == (11, 5, 1)
    ann.open("give", to="stash")
    table.run("rule stash=gm")
    assert ann.labels == bo.labels == [] and "take" not in [page.value for page in bo.screen.pages]


def test_a_player_advances_alone(seats):
    table = seats("cypher", "pc Tor type=warrior", "xp 4")
    tor = table["Tor"]
    assert [lead.page for lead in tor.screen.shortcuts] == ["advance"]
    tor.open("advance", step="training", skill="juggling")
    tor.push("Buy training in juggling, 4 XP")
    assert (table.named("Tor").xp, table.named("Tor").skills) == (0, {"juggling": "trained"})


@pytest.mark.parametrize(("game", "party", "minutes"), [("d4", D4[:1], 240), ("cypher", CYPHER[:1], 0)])
def test_a_proposed_rest_waits_for_the_gm(seats, game, party, minutes):
    name = party[0].split()[1]
    table = seats(game, *party, f"damage {name} 3")
    for answer, told in (("decline", "declines"), ("accept", "The party")):
        table[name].open("rest")
        table[name].push("Propose a rest")
        assert table.view.clock == 0 and not table.view.cards
        table.run(f"answer {answer}")
        assert told in headline(table)
    assert table.view.clock == minutes


def test_a_proposed_ability_waits_for_the_gm(seats):
    table = seats("d4", "pc Ann", "goal Win", "resolve Win")
    table["Ann"].pick(proposal="Walks on water")
    table["Ann"].push("Agile")
    assert table.named("Ann").agile == 1
    table["Ann"].push("Agile 2, for good")
    assert table.named("Ann").abilities == ()
    table.run("answer")
    assert [ability.name for ability in table.named("Ann").abilities] == ["Walks on water"]


def test_a_new_tiers_ability_can_be_proposed_again_once_declined(seats):
    steps = ("pools points=2,1,1", "edge pool=might", "effort", "training skill=climbing")
    table = seats("cypher", "pc Tor type=warrior", "xp 16", *(f"advance Tor {step}" for step in steps))
    for name, answer in (("Win", "decline"), ("Roar", "accept")):
        table["Tor"].pick(ability="", name=name, text="Loud.")
        table["Tor"].push(f"Propose {name}")
        table.run(f"answer {answer} card={len(table.campaign.table.cards)}")
    assert [(one.name, one.text) for one in table.named("Tor").abilities if one.text == "Loud."] == [("Roar", "Loud.")]


@pytest.mark.parametrize(("before", "after"), [(["rest"], []), ([], ["rest"])])
def test_a_bandage_goes_on_anyone_before_or_after_the_rest(seats, before, after):
    table = seats("d4", *D4[:3], "damage Bo 3", *before)
    table["Ann"].open("use", item="bandage", on=table.id_of("Bo"))
    table["Ann"].push("Bandage Bo")
    table.run(*after)
    assert (table.named("Ann").bandages, table.named("Bo").conditions) == (0, ())
    assert len(table["Bo"].screen.buttons[0].dice) == 3


def test_the_gms_rest_takes_anothers_bandage(seats):
    table = seats("d4", *D4[:3], "damage Ann,Bo 3")
    with pytest.raises(Refusal, match="only 1 bandage"):
        table.run("rest bandage=Ann,Bo from=Ann")
    table.run("rest bandage=Bo from=Ann")
    assert [len(table[name].screen.buttons[0].dice) for name in ("Ann", "Bo")] == [2, 3]
    assert table.named("Ann").bandages == 0


def test_a_players_notes_are_theirs_alone(seats):
    table = seats("d4", *D4)
    before = table.view
    assert table.gateway.write_notes(table.id_of("Ann"), "Bo owes me.") == ""
    assert [table.gateway.own(table.id_of(name)).player_notes for name in ("Ann", "Bo")] == ["Bo owes me.", ""]
    assert table.view == before and "at most" in table.gateway.write_notes(table.id_of("Ann"), "x" * 4001)


def test_figures_are_worded_for_a_player(seats):
    table = seats("cypher", *CYPHER, "condition Tor hindered rounds=2")
    sheets = [table.gateway.own(table.id_of(name)).sections for name in ("Tor", "Ila")]
    entries = {entry.name: entry for sheet in sheets for section in sheet for entry in section.entries}
    assert "6 damage before armor" in table["Tor"].screen.stakes
    assert entries["hindered · 2 rounds"].text == "−3 on every roll." and "6 damage" in entries["Maul"].figure
    assert entries["Onslaught"].figure == "free with edge"


def test_what_several_characters_did_is_headlined_alike_with_nobodys_die(seats):
    table = seats("cypher", *CYPHER[:5], "rollall dice=18,2")
    assert plain(table.view.headline.text) == "Tor goes before the foes.\nIla goes after the foes."
    assert table.view.headline.roll is None


def test_a_fight_ends_the_offer_to_reroll_what_came_before(seats):
    table = seats("cypher", *CYPHER[:4], "xp 1", "check Tor might 9 dice=2")
    assert "Reroll Tor’s check, 1 XP" in table["Tor"].labels
    table.run("start")
    assert table["Tor"].labels == ["Roll initiative"]


@pytest.mark.parametrize("holder", ["Tor", "stash"])
def test_the_sheet_has_what_is_unidentified_without_its_name(seats, holder):
    table = seats("cypher", *CYPHER[:1], f"item {holder} Orb kind=cypher unidentified=yes")
    sheet = str(table.gateway.own(table.id_of("Tor")))
    assert "Something unidentified" in sheet and "Orb" not in sheet


def test_a_defense_is_not_urged_on_anyone_and_every_blow_stays_in_view(seats):
    table = seats("cypher", *CYPHER, "turn Ogre")
    tor = table["Tor"]
    assert (tor.main, tor.labels) == (None, ["Defend against Ogre"])
    tor.push("Defend", "2")
    assert (tor.main, tor.screen.advice) == (None, "Tor has already defended against Ogre this turn.")
    for _ in range(2):
        table.run("next")
        tor.push("Defend", "2")
    assert [told.split(".")[0].partition("from ")[2] for told in tor.news[-3:]] == ["Ogre", "Wolf 1", "Wolf 2"]


def test_an_undone_act_is_named_to_its_seat_and_gets_its_picks_back(seats):
    table = seats("cypher", *CYPHER)
    tor, ila = table["Tor"], table["Ila"]
    tor.tap("Wolf 2")
    tor.pick(power=2)
    tor.push("Attack", "10")
    table.run("damage Ila 1", "undo")
    assert tor.screen.undone == ila.screen.undone == "The GM undid the last thing that concerned Ila."
    table.run("undo")
    assert (tor.main, tor.value("power")) == ("Attack Wolf 2", "2")
    assert tor.screen.undone == "The GM undid “Attack Wolf 2”." and "Wolf" not in ila.screen.undone


def test_damage_that_ignores_armor_says_so(seats):
    ila = seats("cypher", *CYPHER)["Ila"]
    ila.pick(ability="Onslaught", pierce="yes")
    assert "2 damage past armor" in ila.screen.stakes


def test_a_bandage_is_suggested_for_the_friend_who_needs_it(seats):
    ann = seats("d4", *D4[:3], "damage Bo 3")["Ann"]
    ann.open("use", item="bandage")
    assert ann.main == "Bandage Bo"


def test_a_player_is_told_why_an_unidentified_item_cannot_be_taken(seats):
    table = seats("cypher", "pc Tor type=warrior", "item stash Ring kind=cypher level=4 unidentified=yes")
    tor = table["Tor"]
    tor.open("take")
    assert tor.screen.note == "Ask the GM to hand over what is unidentified."
    table.run("item stash Rope")
    assert tor.main == "Take Rope from the stash" and "Ask the GM" in str(tor.screen.fields)
    assert "Ring" not in str(tor.screen)


def test_a_cypher_is_offered_with_its_level_and_text(seats):
    tor = seats("cypher", "pc Tor type=warrior", 'item Tor Flash kind=cypher level=4 text="It blinds. %%hush%%"')["Tor"]
    tor.open("use")
    tor.pick(ability="Flash")
    remarks = [field.value.strip() for field in tor.screen.fields if field.kind == "remark"]
    assert remarks == ["cypher · level 4 · It blinds."]
