"""Range, riders, allies and flight, in the window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from gmdesk.panels.popover import Popover
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_link,
    click_row,
    drag_to_zone,
    fill,
    from_menu,
    from_row,
    labelled,
    link,
    named,
    pick,
    popover,
    press,
    settle,
    ticks,
    write,
)

TOR = "pc Tor type=warrior weapons=Maul:heavy"
SPIDER = ("foe Spider level=3", "arm Spider Bite damage=3 condition=poisoned rounds=2 track=1")


def load_d20(desk, face):
    desk.desk.campaign.random.random = lambda: (face - 0.5) / 20


def one(desk, name):
    return named(desk.desk.table, name)


def test_an_archer_a_poisonous_bite_an_ally_and_flight_by_clicks_alone(window):
    archer = ("foe Archer level=2 health=20 distance=long", "arm Archer Arrow damage=4 ranged=yes")
    desk = window("cypher", TOR, "pc Ila type=adept", "foe Guard level=3", *SPIDER, *archer)
    panel, tray = desk.initiative, desk.tray
    from_row(panel.list, "Guard", "Join the party")
    load_d20(desk, 15)
    click(panel.start)
    click(desk.cards.roll_all)
    assert [each.name for each in desk.desk.table.order()] == ["Tor", "Ila", "Guard", "Spider", "Archer"]

    click_row(panel.list, "Archer")
    assert "Archer is at long range" in tray.advice.text.text()
    click(button(tray, "Move closer"))
    click(panel.next)
    drag_to_zone(desk.zones, "Ila", -1)
    assert (one(desk, "Tor").zone, one(desk, "Ila").zone) == (1, -1)
    assert tray.roll_button.text() == "Ila attacks Spider"
    click_row(panel.list, "Archer")
    drag_to_zone(desk.zones, "Spider", 1)
    assert tray.roll_button.text() == "Ila attacks Archer"

    click(panel.next)
    assert tray.roll_button.text().startswith("Guard attacks")
    click_row(panel.list, "Spider")
    click(tray.roll_button)
    assert one(desk, "Spider").health == 6

    click(panel.next)
    load_d20(desk, 2)
    click(labelled(desk.stat_block, "Bite"))
    click_row(panel.list, "Tor")
    click(tray.roll_button)
    assert ([each.label for each in one(desk, "Tor").conditions], one(desk, "Tor").state) == (["poisoned"], "impaired")

    click(panel.next)
    click(labelled(desk.stat_block, "Arrow"))
    click_row(panel.list, "Guard")
    click(tray.roll_button)
    assert one(desk, "Guard").health == 5

    click(panel.next)
    load_d20(desk, 15)
    assert tray.roll_button.text().startswith("Tor attacks")
    click_row(panel.list, "Spider")
    click(tray.roll_button)
    click_row(panel.list, "Archer")
    from_row(panel.list, "Archer", "Flee")
    assert (one(desk, "Spider").state, panel.heading.text()) == ("defeated", "NO FOES")
    assert desk.zones.token_of(one(desk, "Archer").id) is None
    from_row(panel.list, "Archer", "Return")
    assert panel.heading.text() == "ROUND 2"
    from_row(panel.list, "Archer", "Flee")
    click(panel.end)
    assert [each.name for each in desk.desk.table.order()] == ["Tor", "Ila", "Guard"]


def test_a_d4_ally_attacks_is_attacked_and_changes_sides_by_keys(window):
    desk = window("d4", "pc Ann", "foe Guard hp=4 ally=yes pool=2", "foe Troll hp=8 move=Bites", "start")
    press("N")
    write("3 1")
    press("Return", "N", "K", "Space", "O", "Home", "Down", "Return")
    assert (one(desk, "Troll").health, one(desk, "Guard").health, one(desk, "Ann").hp) == (7, 3, 4)
    press("Ctrl+3")
    assert desk.tray.actor.currentText() == "Ann"
    press("X", "L")
    assert (one(desk, "Guard").side, one(desk, "Guard").state) == ("foe", "fled")


@pytest.mark.parametrize("how", ["damage Wolf 9", "remove Wolf", "flee Wolf", "set Wolf side=ally"])
def test_enter_never_hits_a_foe_who_was_not_chosen(window, how):
    desk = window("d4", "pc Ann", "foe Wolf", "foe Ogre hp=8", "start")
    desk.desk.campaign.run(how)
    before = desk.desk.table
    press("Return", "Return")
    assert desk.desk.table is before
    assert button(desk.tray, "Choose Ogre") and not desk.tray.roll_button.isEnabled()
    press("Ctrl+Z")
    assert desk.tray.roll_button.text() == "Ann attacks Wolf"
    press("Ctrl+Shift+Z", "Y")
    write("3")
    press("Return")
    assert one(desk, "Ogre").health == 7


def test_enter_never_hurts_a_character_who_was_not_chosen(window):
    desk = window("d4", "pc Bo", "pc Ann", "foe Wolf", "start")
    press("N", "N")
    desk.desk.campaign.run("remove Bo")
    press("Return")
    assert one(desk, "Ann").hp == 4
    click(button(desk.tray, "Choose Ann"))
    press("Return")
    assert one(desk, "Ann").hp == 3


def test_the_options_get_room_and_give_it_back(window):
    desk = window("cypher", "go Tor zone=-1", "condition Tor dazed", sample=True)
    height, place = desk.tray.height(), desk.tray.options.mapTo(desk, QPoint())
    assert desk.tray.form.control("bonus") is None
    click(desk.tray.options)
    assert desk.tray.options.mapTo(desk, QPoint()) == place
    assert not desk.tray.findChild(QScrollArea).verticalScrollBar().isVisible()
    fill(desk.tray.form, "bonus", "2")
    click(desk.tray.options)
    assert desk.tray.form.control("bonus").isVisible() and desk.tray.form.control("assets") is None
    press("Ctrl+3", "Ctrl+1")
    assert desk.tray.height() == height


def test_a_cards_dice_field_grows_with_the_text(window):
    desk = window("cypher", TOR, "call might 3")
    desk.commands["text-200"].trigger()
    settle()
    faces = desk.cards.views[0].faces
    assert faces.width() > faces.fontMetrics().horizontalAdvance(faces.placeholderText()) + 10


def test_at_200_percent_the_tray_has_room_for_its_form_its_advice_and_the_last_roll(window):
    desk = window("cypher", "go Tor zone=-1", "attack Tor Ogre dice=2", sample=True)
    desk.commands["text-200"].trigger()
    assert button(desk.tray, "Move closer")
    assert not desk.tray.findChild(QScrollArea).verticalScrollBar().isVisible()
    word = desk.tray.result.outcome
    assert (word.text(), word.isVisible()) == ("Miss", True) and word.width() >= word.sizeHint().width()


def test_a_call_starts_from_the_trays_attack_and_keeps_its_own(window):
    desk = window("cypher", TOR, "foe Rat level=1", *SPIDER, "arm Spider Web damage=0")
    click_row(desk.initiative.list, "Spider")
    click(labelled(desk.stat_block, "Bite"))
    from_menu(desk.tray.kind, "Call")
    form = popover(desk).form
    assert (form.value.against, form.value.attack) == (one(desk, "Spider").id, "Bite")
    pick(form, "attack", "Web")
    click(popover(desk).confirm)
    assert labelled(desk.stat_block, "Web").isChecked()
    from_menu(desk.tray.kind, "Call")
    assert popover(desk).form.value.attack == "Web"


def test_an_area_attack_takes_the_selected_foes_and_no_other(window):
    desk = window("cypher", "pc Ila type=adept abilities=shatter", "foe Rat level=1 count=3", "start", "answer dice=9")
    for name in ("Rat 2", "Rat 3"):
        token = desk.zones.token_of(one(desk, name).id)
        QTest.mouseClick(desk.zones, LEFT, Qt.KeyboardModifier.ControlModifier, token.rect.center())
    pick(desk.tray.form, "ability", "Shatter")
    assert desk.tray.roll_button.text() == "Ila: Attack Rat 2 and Rat 3"
    write("12")
    press("Return")
    assert [one(desk, f"Rat {number}").health < 3 for number in (1, 2, 3)] == [False, True, True]


def test_a_condition_is_picked_and_the_tray_names_it(window):
    desk = window("cypher", TOR, *SPIDER)
    click_row(desk.initiative.list, "Spider")
    from_row(desk.initiative.list, "Spider", "Mark")
    pick(popover(desk).form, "usual", "prone")
    click(popover(desk).confirm)
    assert desk.tray.advice.text.text() == "Counts: prone +3"


def test_lines_are_taken_back_from_the_log_by_mouse_and_keys(window):
    desk = window("d4", "pc Ann", "foe Troll hp=8", "damage Troll 1", "damage Troll 2", "damage Ann 1", "wait 5")
    QTest.mouseDClick(desk.windowHandle(), LEFT, PLAIN, desk.log.text.mapTo(desk, link(desk.log, "back")), 10)
    assert (one(desk, "Ann").hp, one(desk, "Troll").health) == (4, 5)
    assert "\ntaken back" in desk.log.text.toPlainText()
    press("Ctrl+Backspace", "Down", "Return")
    assert one(desk, "Troll").health == 6
    click_link(desk.log, "back")
    assert (one(desk, "Troll").health, link(desk.log, "back")) == (8, None)


def test_a_high_defense_gives_its_effect_from_the_log(window):
    desk = window("cypher", TOR, *SPIDER, "defend Tor Spider dice=20")
    click_link(desk.log, "effect")
    pick(popover(desk).form, "choice", "Knock back")
    click(popover(desk).confirm)
    assert (one(desk, "Spider").zone, desk.desk.table.cards) == (1, ())
    assert link(desk.log, "effect") is None and not desk.commands["effect"].isEnabled()
    press("Ctrl+Z")
    assert link(desk.log, "effect") and desk.commands["effect"].isEnabled()
    desk.desk.campaign.run("damage Spider 20")
    assert link(desk.log, "effect") is None and not desk.commands["effect"].isEnabled()


def test_each_high_defense_earns_one_effect(window):
    desk = window("cypher", TOR, *SPIDER, *["defend Tor Spider dice=19"] * 2, "effect Tor Spider distract")
    assert desk.log.text.toPlainText().count("Give the effect") == 1


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("d4", ("pc Ann", "pc Bo", "foe Rat count=2", "start", "next", "next")),
        ("cypher", ("pc Ann type=adept", "pc Bo type=adept", "foe Rat level=1 count=2", "start", "rollall dice=1,1")),
    ],
)
def test_the_next_foe_is_not_set_on_a_character_who_is_down(window, game, lines):
    desk = window(game, *lines)
    click_row(desk.initiative.list, "Ann")
    desk.desk.campaign.run("set Ann hp=0 state=last_stand" if game == "d4" else "set Ann might=0 speed=0")
    assert desk.tray.actor.currentText() == "Ann"
    click(desk.initiative.next)
    assert (desk.desk.table.active.name, desk.tray.actor.currentText()) == ("Rat 2", "Bo")


def test_an_intrusion_is_one_click_from_the_fight(window):
    desk = window("cypher", TOR)
    from_menu(desk.tray.kind, "Intrude")
    write("No floor")
    press("Return")
    assert [card.kind for card in desk.desk.table.cards] == ["intrusion"]


def test_the_tray_asks_before_a_potion_is_wasted(window):
    desk = window("d4", "pc Ann", "set Ann potions=2")
    from_menu(desk.tray.kind, "Item")
    press("Return", "Return", "Return")
    assert one(desk, "Ann").potions == 2 and "anyway?" in desk.tray.advice.text.text()
    press("Space", "Return")
    assert one(desk, "Ann").potions == 1


def test_the_camp_rests_those_who_would_gain_and_asks_before_waste(window):
    desk = window("cypher", TOR, "pc Ila type=adept", "damage Ila 3")
    press("C")
    click(button(desk.pages.page, "Rest"))
    assert popover(desk).form.value.who == (one(desk, "Ila").id,)
    press("Escape")
    click(button(desk.pages.page, "Recover"))
    press("Return", "Return")
    assert one(desk, "Tor").recoveries_used == 0
    click(popover(desk).advice.button)
    assert one(desk, "Tor").recoveries_used == 1
    assert not any(each.isVisible() for each in desk.findChildren(Popover))


def test_the_books_other_step_is_bought_on_the_sheet(window):
    desk = window("cypher", "rule advancement=book", TOR, "set Tor xp=4")
    press("C")
    click(button(desk.pages.page, "Advance"))
    pick(popover(desk).form, "step", "Something else")
    pick(popover(desk).form, "gain", "Better recoveries")
    click(popover(desk).confirm)
    assert (one(desk, "Tor").steps, one(desk, "Tor").abilities[-1].name) == (("other",), "Quick to mend")


def test_a_bow_is_given_a_short_range_on_its_sheet(window):
    desk = window("cypher", "pc Tor type=warrior weapons=Bow:medium:bow")
    press("S")
    from_menu(labelled(desk.pages.page, "More for Bow"), "Edit")
    pick(popover(desk).form, "range", "Short")
    click(popover(desk).confirm)
    assert one(desk, "Tor").items[0].range == "short"


def test_a_window_that_opens_on_a_foes_turn_lights_its_attack(window):
    desk = window("cypher", TOR, *SPIDER, "start", "answer dice=2")
    assert labelled(desk.stat_block, "Plain attack").isChecked()


def test_a_level_that_is_not_set_reads_usual(window):
    desk = window("cypher", *SPIDER)
    click(desk.stat_block.edit)
    assert popover(desk).form.control("attack_level").spin.text() == "usual"


def test_an_encounter_has_allies_and_distances(window):
    desk = window("cypher", TOR)
    press("B")
    page = desk.pages.page
    click(button(page, "To the encounter"))
    ticks(page.foe.copies, "ally")
    click(button(page, "To the encounter"))
    for _ in range(3):
        QTest.keyClick(labelled(page, "Distance, group 1"), Qt.Key.Key_Down)
    click(button(page, "Set out"))
    assert [(each.side, each.zone) for each in desk.desk.table.order()] == [("pc", 0), ("ally", 0), ("foe", 2)]


def test_the_strip_copes_with_a_crowd_and_with_far_zones(window):
    desk = window("cypher", TOR, "foe Rat level=1 count=60", "foe Owl level=1 hidden=yes", "go Owl zone=-40", "start")
    assert [zone.number for zone in desk.zones.zones] == [-41, -40, -39, -1, 0, 1]
    assert sum(len(zone.tokens) + len(zone.unseen) for zone in desk.zones.zones) == 62
    assert all(zone.rect.contains(token.rect) for zone in desk.zones.zones for token in zone.tokens)
    click_row(desk.initiative.list, "Rat 60")
    drag_to_zone(desk.zones, "Rat 60", -39)
    press("Alt+Right")
    assert one(desk, "Rat 60").zone == -38


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (
            "cypher",
            [
                "foe Rat level=1 count=3",
                "start",
                "rollall dice=16,14,5,9",
                "attack Tor Ogre dice=19",
                "call might 3 who=Ila",
            ],
        ),
        ("d4", ["foe Rat count=2", "attack Cade Mill dice=2,1", "damage Dova 5"]),
    ],
)
def test_four_characters_six_foes_and_two_cards_need_no_scrolling(window, game, lines):
    desk = window(game, *lines, sample=True)
    desk.commands["preview"].trigger()
    click_row(desk.initiative.list, desk.desk.table.standing_foes()[0].name)
    settle()
    assert (desk.initiative.list.rows.rowCount(), len(desk.cards.views)) == (10, 2)
    areas = [desk.initiative.list, *desk.panels.findChildren(QScrollArea)]
    assert [area for area in areas if area.verticalScrollBar().isVisible()] == []


def test_dice_typed_after_a_call_go_to_its_cards(window):
    desk = window("d4", "pc Ann", "foe Ogre hp=9", "start")
    press("3", "Return", "R", "Return", "4", "Return")
    assert (desk.desk.table.cards, named(desk.desk.table, "Ogre").health) == ((), 8)
