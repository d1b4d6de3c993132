"""Loot, money and limited uses, by clicks, drags and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from gmdesk.model.player_gateway import PlayerGateway
from rules.refusal import Refusal
from rules.shared.belongings.holders import STASH
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_row,
    fill,
    labelled,
    named,
    pick,
    popover,
    press,
    settle,
    write,
)


def drag(page, name, onto):
    thing = labelled(page, name)
    end = thing.mapFromGlobal(onto.mapToGlobal(onto.rect().center()))
    QTest.mousePress(thing, LEFT, PLAIN, QPoint(8, 8))
    QTest.mouseMove(thing, end)
    QTest.mouseRelease(thing, LEFT, PLAIN, end)
    settle()


def choose(opener, text):
    """By the keyboard alone."""
    opener.setFocus()
    press("Space")
    menu = QApplication.activePopupWidget()
    while not (menu.activeAction() and menu.activeAction().text().startswith(text)):
        QTest.keyClick(menu, Qt.Key.Key_Down)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    settle()


def test_loot_is_prepared_won_and_handed_out(window):
    shown = window("d4", "pc Ann", "pc Bo", "entry Quoll hp=1", "encounter Nest foe=Quoll count=2")
    desk = shown.desk
    press("B")
    write("Quoll")
    choose(button(shown.pages.page.entry, "⋯"), "Loot…")
    fill(popover(shown).form, "money", "3")
    click(popover(shown).confirm)
    choose(button(shown.pages.page.encounters, "⋯"), "Loot…")
    pick(popover(shown).form, "change", "Add an item")
    fill(popover(shown).form, "name", "<b>Map")
    click(popover(shown).confirm)
    click(button(shown.pages.page.encounters, "Start"))
    click_row(shown.initiative.list, "Quoll 1")
    shown.commands["foe-loot"].trigger()
    pick(popover(shown).form, "change", "Add a potion")
    click(popover(shown).confirm)
    desk.campaign.run('damage "Quoll 1,Quoll 2" 1')
    press("Ctrl+E", "U")
    page, ann = shown.pages.page, named(desk.table, "Ann").id

    drag(page, "<b>Map in Loot", page.takers[ann])
    assert named(desk.table, "Ann").items[-1].name == "<b>Map"
    before = desk.table
    drag(page, "<b>Map in Carried", page.takers[ann])
    drag(page, "<b>Map in Carried", shown.pages.tabs)
    assert desk.table is before
    drag(page, "<b>Map in Carried", page.takers[STASH])
    assert [item.name for item in desk.table.stash.items] == ["<b>Map"]
    choose(labelled(page, "Give 1 potion from Loot"), "To Bo")
    assert named(desk.table, "Bo").potions == 1
    drag(page, "6 coins in Loot", page.takers[STASH])
    fill(popover(shown).form, "amount", "5")
    press("Return")
    click(button(page, "Share out"))
    press("Return")
    assert (named(desk.table, "Bo").money, desk.table.stash.money, desk.table.loot.money) == (2, 1, 1)
    pick(shown.cards.views[0].form, "to", "Ann")
    click(button(shown.cards, "Take it all"))
    assert (named(desk.table, "Ann").money, desk.table.cards) == (3, ())
    press("Ctrl+Z")
    assert desk.table.loot.money == 1 and len(desk.table.cards) == 1


def test_a_cypher_is_found_and_an_artifact_depletes_with_real_dice(window):
    shown = window("cypher", "pc Tor type=warrior")
    press("U")
    choose(labelled(shown.pages.page, "More for Carried"), "Find a cypher")
    popover(shown).faces.setFocus()
    write("1 1 4")
    press("Return")
    click(button(shown.pages.page.sheet, "+ Item"))
    write("Rod")
    pick(popover(shown).form, "kind", "Artifact")
    fill(popover(shown).form, "depletion", "1 in d20")
    click(popover(shown).confirm)
    shown.commands["sheets"].trigger()
    click(labelled(shown.pages.page, "Use Rod"))
    write("1")
    press("Return")
    cypher, rod = named(shown.desk.table, "Tor").items
    assert (cypher.name, cypher.level, cypher.unidentified, rod.broken) == ("Ash Bridge", "6", True, True)


def test_uses_are_set_on_the_sheet_and_spent_there(window):
    shown = window("d4", "pc Ann", "learn Ann Smite attack_with=charming")
    shown.commands["sheets"].trigger()
    choose(labelled(shown.pages.page, "More for Smite"), "Uses")
    pick(popover(shown).form, "per", "Day")
    click(popover(shown).confirm)
    for _ in range(2):
        click(labelled(shown.pages.page, "Use Smite"))
    (smite,) = named(shown.desk.table, "Ann").abilities
    assert (smite.uses, smite.per, smite.used) == (1, "day", 1)


def test_an_item_among_an_encounters_loot_is_edited(window):
    main = window("cypher", "entry Quoll level=1", "encounter Nest foe=Quoll", "loot encounter=Nest item=Map text=Torn")
    press("B")
    choose(button(main.pages.page.encounters, "⋯"), "Loot…")
    pick(popover(main).form, "change", "Edit Map")
    fill(popover(main).form, "name", "Chart")
    click(popover(main).confirm)
    (encounter,) = main.desk.table.encounters.values()
    assert [(item.name, item.text) for item in encounter.loot.items] == [("Chart", "Torn")]


def test_the_gms_sheet_tells_what_an_unidentified_cypher_does_and_what_came_of_using_it(window):
    main = window("cypher", "pc Tor type=warrior", "item Tor Pill kind=cypher level=4 text=Shrinks unidentified=yes")
    press("S")
    page = main.pages.page
    entry = " ".join(one.text() for one in labelled(page, "Pill in Carried").findChildren(QLabel))
    assert "level 4" in entry and "Shrinks" in entry
    choose(labelled(page, "More for Pill"), "Use")
    assert page.result.isVisible() and "Shrinks" in page.result.text.text()
    assert "Shrinks" not in repr(PlayerGateway(main.desk.campaign).view())


def test_the_sheet_shows_an_artifacts_roll(window):
    main = window("cypher", "pc Tor type=warrior", 'item Tor Lamp kind=artifact depletion="1 in d20"')
    press("S")
    click(labelled(main.pages.page, "Use Lamp"))
    popover(main).faces.setFocus()
    write("7")
    press("Return")
    assert main.pages.page.result.isVisible() and "7 against depletion" in main.pages.page.result.text.text()


def test_an_empty_purse_offers_no_payment(window):
    main = window("d4", "pc Ann")
    press("S")
    assert [one.text() for one in labelled(main, "More for 0 coins").findChild(QMenu).actions()] == ["Set…"]
    main.desk.campaign.run("earn Ann 2")
    choose(labelled(main, "More for 2 coins"), "Pay")
    click(popover(main).confirm)
    assert named(main.desk.table, "Ann").money == 1


def test_an_artifact_among_the_loot_has_its_level_rolled(campaign):
    desk = campaign("cypher", "item loot Lamp kind=artifact level=1d6+1 dice=3")
    assert desk.table.loot.items[0].level == "4"


def test_a_part_of_the_stash_is_shared(window):
    shown = window("d4", "pc Ann", "pc Bo", "earn stash 100")
    press("U")
    click(button(shown.pages.page, "Share out"))
    fill(popover(shown).form, "amount", "41")
    press("Return")
    assert (named(shown.desk.table, "Bo").money, shown.desk.table.stash.money) == (20, 60)
    with pytest.raises(Refusal, match="has 60 coins, and cannot share out 61"):
        shown.desk.campaign.run("share 61")
