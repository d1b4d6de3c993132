import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox

from gmdesk.games.registry import PLUGINS
from gmdesk.widgets.theme import colors
from tests.driving import (
    button,
    click,
    click_row,
    fill,
    from_menu,
    from_row,
    named,
    pick,
    popover,
    press,
    settle,
    write,
)


def test_the_shown_cost_follows_the_table_with_no_field_touched(window):
    desk = window("cypher", "pc Tor type=warrior", "foe Ogre level=4")
    assert desk.tray.form.value.effort == 1
    pick(desk.tray.form, "effort", "3")
    assert "costs 2 Might" in desk.tray.stakes.toolTip()
    desk.desk.campaign.run("set Tor might_edge=2")
    assert "costs 1 Might" in desk.tray.stakes.toolTip()
    desk.desk.campaign.run("set Tor might=0 might_edge=0")
    assert "has only 0" in desk.tray.notice.text()
    assert not desk.tray.roll_button.isEnabled()


def test_a_wrong_face_is_refused_beside_the_tray(window):
    desk = window("d4", "pc Harran", "foe Troll")
    write("7")
    press("Return")
    assert "no face 7" in desk.tray.notice.text()
    assert desk.tray.faces.selectedText() == "7"


def test_the_tray_remembers_each_weapon_and_target(window):
    desk = window("d4", "pc Harran", "foe Rat", "foe Troll hp=8", "start", "attack Harran Troll with=ranged dice=3")
    press("N", "N", "N")
    assert (desk.tray.form.value.with_, desk.tray.roll_button.text()) == ("ranged", "Harran attacks Troll")


@pytest.mark.parametrize("game", PLUGINS)
def test_every_tray_page_names_its_controls(window, game):
    desk = window(game, sample=True)
    for mode in desk.tray.modes:
        from_menu(desk.tray.kind, mode.label)
        for kind in (QAbstractButton, QLineEdit, QComboBox, QSpinBox):
            for control in desk.centralWidget().findChildren(kind):
                if control.isVisible() and not isinstance(control.parent(), QSpinBox | QLineEdit):
                    assert control.accessibleName() or control.text()


def test_a_free_roll_shows_its_odds_and_takes_real_dice(window):
    desk = window("d4")
    from_menu(desk.tray.kind, "Free roll")
    fill(desk.tray.form, "expression", "2d6")
    assert "most often 7" in desk.tray.stakes.toolTip()
    desk.tray.faces.setFocus()
    write("3 5")
    press("Return")
    settle()
    assert [die.face for die in desk.tray.result.dice.dice] == [3, 5]


@pytest.mark.parametrize("then", ["next turn", "another page", "another character"])
def test_a_refused_die_does_not_outlast_its_roll(window, then):
    desk = window("d4", sample=True)
    write("7")
    press("Return")
    if then == "next turn":
        click(desk.initiative.next)
    elif then == "another page":
        from_menu(desk.tray.kind, "Check")
    else:
        click_row(desk.initiative.list, "Cade")
    assert (desk.tray.faces.text(), desk.tray.notice.text()) == ("", "")


@pytest.mark.parametrize("game", PLUGINS)
def test_after_a_win_the_tray_turns_to_a_roll_that_needs_no_foe(window, game):
    desk = window(game, *(("pc Tor type=warrior", "foe Rat level=1") if game == "cypher" else ("pc Tor", "foe Rat")))
    for line in ("start", "damage Rat 20", "end"):
        desk.desk.campaign.run(line)
    assert (desk.tray.mode.id, desk.tray.notice.text()) == ("check", "")


DUEL = ("pc Tor type=warrior", "pc Ila type=adept", "foe Wolf level=2 count=2 health=30", "start", "rollall dice=16,14")


@pytest.fixture
def holding(window, monkeypatch):
    """A window whose buttons are held for longer than any test."""
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 3600)
    return window


def test_a_button_that_has_just_been_pressed_takes_no_second_press(holding):
    desk = holding("d4", "pc Ann", "foe Troll hp=30")
    click(desk.tray.roll_button)
    rolled = desk.desk.table
    click(desk.tray.roll_button)
    press("Return")
    assert desk.desk.table is rolled and rolled.last_roll
    write("4")
    press("Return")
    assert desk.desk.table is not rolled


def test_a_button_whose_meaning_has_changed_waits_but_not_after_the_gms_own_pick(holding):
    desk = holding("cypher", *DUEL)
    desk.desk.campaign.run("done Tor")
    passed = desk.desk.table
    click(desk.tray.roll_button)
    assert desk.desk.table is passed and desk.tray.roll_button.text() == "Ila attacks Wolf 1"
    click_row(desk.initiative.list, "Wolf 2")
    click(desk.tray.roll_button)
    assert desk.desk.table.last_roll.title == "Ila attacks Wolf 2"


def test_a_held_button_is_dimmed_and_comes_back_by_itself(window, qtbot, monkeypatch):
    desk = window("d4", "pc Ann", "foe Troll hp=30")
    roll = desk.tray.roll_button

    def fill_color():
        return roll.grab().toImage().pixelColor(5, roll.height() // 2).name()

    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 0.02)
    desk.desk.campaign.random.seed(1)
    desk.tray.roll()
    assert roll.is_held and roll.isEnabled() and fill_color() == colors().button
    qtbot.waitUntil(lambda: fill_color() == colors().accent)


@pytest.mark.parametrize("then", ["Tor attacks Wolf 2", "Follow the turn"])
def test_the_gms_picks_stay_when_a_player_moves_the_turn_on(window, then):
    desk = window("cypher", *DUEL)
    click_row(desk.initiative.list, "Wolf 2")
    pick(desk.tray.form, "effort", "3")
    desk.desk.campaign.run("done Tor")
    assert desk.tray.form.value.effort == 3 and "passed to Ila" in desk.tray.advice.text.text()
    click(button(desk.tray, then))
    assert (desk.desk.table.last_roll.title == "Tor attacks Wolf 2") == (then != "Follow the turn")
    assert desk.tray.roll_button.text().startswith("Ila attacks") and desk.tray.form.picks == {}


def test_picks_stay_through_a_move_and_one_that_has_become_impossible_turns_the_button_off(window):
    desk = window("cypher", "pc Tor type=warrior weapons=Maul:heavy,Knife:light", "foe Wolf level=2 distance=short")
    pick(desk.tray.form, "weapon", "Knife")
    pick(desk.tray.form, "power", "1")
    click(button(desk.tray, "Move closer"))
    assert (desk.tray.form.value.weapon, desk.tray.form.value.power) == ("Knife", 1)
    desk.desk.campaign.run("drop Tor Knife")
    before = desk.desk.table
    press("Return")
    assert desk.desk.table is before and not desk.tray.roll_button.isEnabled() and desk.tray.notice.text()


def test_a_reroll_names_its_roll_and_takes_the_die_that_was_typed(window):
    desk = window("cypher", *DUEL, "xp 1", 'attack Tor "Wolf 1" dice=2')
    press("Ctrl+4")
    write("13")
    click(button(desk.tray, "Reroll Tor’s attack"))
    assert [die.face for die in desk.desk.table.last_roll.dice if die.kept] == [13]
    assert (named(desk.desk.table, "Tor").xp, named(desk.desk.table, "Ila").xp) == (0, 1)


@pytest.mark.parametrize("added", [True, False])
def test_a_die_typed_after_the_foe_form_is_no_foes_name(window, added):
    desk = window("cypher", "pc Tor type=warrior")
    press("F")
    if added:
        write("Rat")
        click(popover(desk).confirm)
    from_menu(desk.tray.kind, "Check")
    write("14")
    press("Return")
    assert [one.name for one in desk.desk.table.standing_foes()] == (["Rat"] if added else [])
    assert desk.desk.table.last_roll.dice[0].face == 14


def test_another_foes_flight_leaves_the_tray_with_the_foe_whose_turn_it_is(window):
    desk = window("cypher", "pc Tor type=warrior", "foe Wolf level=2 count=3", "start", "answer dice=2", "next")
    from_row(desk.initiative.list, "Wolf 3", "Flee")
    assert desk.tray.roll_button.isEnabled() and desk.tray.roll_button.text() == "Tor defends against Wolf 2"
    assert "Wolf 2" in desk.stat_block.heading.text()


def test_a_foes_melee_attack_from_afar_gets_advice_that_players_do_not(window):
    spitter = ("foe Toad level=2 distance=short", "arm Toad Spit damage=2 ranged=yes")
    desk = window("cypher", "pc Tor type=warrior", *spitter, "start", "answer dice=2")
    assert "Tor is at short range" in desk.tray.advice.text.text()
    assert desk.tray.form.value.advice(desk.desk.game, desk.desk.table) is None
    pick(desk.tray.form, "attack", "Spit")
    assert not desk.tray.advice.isVisible()
    pick(desk.tray.form, "attack", "Plain")
    click(button(desk.tray, "Move closer"))
    assert named(desk.desk.table, "Toad").zone == 0


def test_with_nobody_to_fight_the_tray_offers_a_check_and_after_the_last_kill_the_end(window):
    desk = window("d4", "pc Ann")
    assert desk.tray.mode.id == "check"
    desk.desk.campaign.run("foe Rat hp=1")
    assert desk.tray.roll_button.text() == "Ann attacks Rat"
    click(desk.initiative.start)
    write("4")
    press("Return")
    assert not desk.tray.roll_button.isEnabled() and not desk.tray.notice.isVisible()
    click(button(desk.tray, "End the fight"))
    assert desk.desk.table.fight is None


def test_in_a_scene_the_tray_offers_a_check_until_a_foe_is_clicked(window):
    desk = window("d4", "pc Ann", "foe Rat", 'page Inn text="Talk." pinned=yes')
    assert desk.tray.roll_button.text() == "Roll Forceful for Ann"
    click_row(desk.initiative.list, "Rat")
    assert desk.tray.roll_button.text() == "Ann attacks Rat"


def test_the_stakes_of_a_long_button_are_whole(window):
    desk = window("d4", 'pc "Harran the Wise"', 'foe "Mill Troll" hp=8')
    stakes = desk.tray.stakes
    assert stakes.height() >= stakes.heightForWidth(stakes.width())
    assert "partial success 25%" in stakes.toolTip()


def test_the_gms_own_next_turn_holds_no_button(holding):
    desk = holding("cypher", *DUEL)
    desk.desk.campaign.run("next")
    click(desk.tray.roll_button)
    assert desk.desk.table.last_roll.title == "Ila attacks Wolf 1"


def test_an_area_attack_calls_on_everyone_in_it_unless_the_gm_says_one(window):
    desk = window("cypher", "start", "rollall dice=2,2,2,2", sample=True)
    pick(desk.tray.form, "attack", "Sweeping club")
    click(button(desk.tray, "Call 4 defenses against Ogre"))
    assert [card.attack for card in desk.desk.table.cards if card.kind == "call"] == ["Sweeping club"] * 4
    assert "still waiting" in desk.tray.advice.text.text()
    click(button(desk.tray, "All 4 in the area"))
    assert desk.tray.roll_button.text().endswith("defends against Ogre")


def test_foes_share_out_their_attacks(window):
    desk = window("d4", "pc Ann", "pc Bo", "pc Cy", "foe Rat count=2", "start")
    victims = []
    for _ in range(10):
        desk.desk.campaign.run("next")
        if desk.desk.table.active.side == "foe":
            victims.append(desk.desk.table.combatants[desk.desk.actor].name)
    assert victims == ["Ann", "Bo", "Bo", "Cy"]


@pytest.mark.parametrize(("move", "damage"), [("Offers a bargain", None), ("Swings a millstone", 1)])
def test_a_move_deals_damage_unasked_only_if_its_words_say_so(window, move, damage):
    desk = window("d4", "pc Ann", f'foe Witch move="{move}"', "start", "next")
    assert (desk.tray.form.value.move, desk.tray.form.value.damage) == (move, damage)


def test_a_long_offer_keeps_its_cost(window):
    name = '"Keeper of the Old Salt Pans"'
    desk = window("cypher", "pc Sable type=warrior", f"foe {name} level=2", "xp 1", f"defend Sable {name} dice=9")
    assert desk.tray.offer.text().startswith("Reroll Sable") and desk.tray.offer.text().endswith(", 1 XP")


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("d4", ("pc Tor", "foe Rat hp=1", "foe Shade hp=9 hidden=yes", "start")),
        (
            "cypher",
            ("pc Tor type=warrior", "foe Rat level=1", "foe Shade level=4 hidden=yes", "start", "rollall dice=20"),
        ),
    ],
)
def test_the_tray_aims_at_a_hidden_foe_only_when_told_to(window, game, lines):
    desk = window(game, *lines, "damage Rat 9")
    press("Return")
    assert named(desk.desk.table, "Shade").hidden and not desk.tray.roll_button.isEnabled()
    assert desk.tray.advice.text.text() == "No foe is in sight: Shade is hidden."
    click(button(desk.tray, "Choose Shade"))
    assert "This reveals Shade." in desk.tray.advice.text.text()
    click(desk.tray.roll_button)
    assert not named(desk.desk.table, "Shade").hidden


def test_the_button_for_an_ability_on_someone_puts_its_user_first(window):
    desk = window("cypher", 'pc Ila type=adept focus="Works Miracles"', "damage Ila 3")
    from_menu(desk.tray.kind, "Use")
    assert desk.tray.roll_button.text() == "Ila: Use Healing Touch on Ila"
