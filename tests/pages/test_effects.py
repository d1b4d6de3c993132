"""Active abilities, standing effects and zones' names, by clicks and keys."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_row,
    fill,
    from_menu,
    from_row,
    labelled,
    named,
    pick,
    popover,
    press,
    ticks,
    write,
)

SHELL = 'learn Ila "Salt Shell" cost=2 pool=intellect text="A shell of salt, for one hour."'


def test_a_character_is_given_armor_from_the_sheet(window):
    main = window("cypher", "pc Tor type=warrior")
    press("S")
    click(button(main.pages.page, "+ Standing effect"))
    write("Tough")
    fill(popover(main).form, "armor", "1")
    press("Return")
    assert labelled(main, "Armor").accessibleDescription() == "1 = 1 Tough"
    from_menu(labelled(main, "More for Tough"), "Remove")
    assert named(main.desk.table, "Tor").armor == 0


def test_an_ability_gets_an_effect_is_used_for_the_time_in_its_text_and_is_ended(window):
    main = window("cypher", "pc Ila type=adept", SHELL)
    press("S")
    from_menu(labelled(main, "More for Salt Shell"), "Standing effect")
    fill(popover(main).form, "armor", "2")
    ticks(popover(main).form, "while_active")
    click(popover(main).confirm)
    click(labelled(main, "Use Salt Shell"))
    click(popover(main).confirm)
    assert named(main.desk.table, "Ila").armor == 2
    assert "Salt Shell · 60 min" in labelled(main, "Sheet of Ila").accessibleDescription()
    click(labelled(main, "End Salt Shell"))
    assert named(main.desk.table, "Ila").armor == 0


def test_both_can_be_done_from_the_roster(window):
    main = window("d4", "pc Ann", "pc Bo", "learn Ann Blessing text=Warmth")
    from_row(main.initiative.list, "Ann", "Standing effect")
    pick(popover(main).form, "of", "Blessing")
    fill(popover(main).form, "bonus", "1")
    pick(popover(main).form, "on", "Agile")
    ticks(popover(main).form, "while_active")
    click(popover(main).confirm)
    from_row(main.initiative.list, "Ann", "Keep an ability active")
    pick(popover(main).form, "on", "Bo")
    click(popover(main).confirm)
    (line,) = main.desk.campaign.run("check Bo agile dice=1,3").lines
    assert "+ 1 Blessing" in line.detail


def test_an_encounters_zones_are_named_in_the_library(window):
    main = window("cypher", "pc Tor type=warrior", 'encounter Keep foe="Salt Crab"')
    press("B")
    from_menu(labelled(main, "More for this encounter"), "Name the zones")
    fill(popover(main).form, "zone 1", "Stair")
    press("Return")
    assert labelled(main, "Distance, group 1").itemText(2) == "Short · Stair"
    click(button(main.pages.page, "Start"))
    assert [(one.number, one.name) for one in main.desk.table.zone_names] == [(1, "Stair")]


def test_a_zone_is_named_on_the_strip_and_its_encounter_remembers(window):
    lines = (
        "pc Tor type=warrior",
        'encounter Keep foe="Salt Crab"',
        "zone 4 Roof encounter=Keep",
        "load Keep start=yes",
    )
    main = window("cypher", *lines, "rollall")
    zones = {zone.number: zone for zone in main.zones.zones}
    assert 4 in zones
    QTest.mouseClick(main.zones, LEFT, PLAIN, zones[0].heading.center())
    write("<b>Gate")
    press("Return")
    (encounter,) = main.desk.table.encounters.values()
    assert "Tor in <b>Gate" in main.zones.accessibleDescription() and encounter.zone_names[0].name == "<b>Gate"


def test_the_text_is_at_hand_when_its_bearer_rolls_or_is_hit(window):
    main = window(
        "d4", "pc Ann", "pc Bo", 'learn Ann Thorns text="<i>Whoever strikes you takes 1."', "activate Ann Thorns"
    )
    click_row(main.initiative.list, "Bo")
    assert not main.tray.at_hand.isVisible()
    click_row(main.initiative.list, "Ann")
    assert main.tray.at_hand.isVisible() and "&lt;i&gt;Whoever strikes" in main.tray.at_hand.text()
    press("D")
    assert any("Whoever strikes" in one.text() for one in popover(main).findChildren(QLabel))


def test_the_forms_of_a_row_say_what_they_are_and_offer_no_plain_weapon(window):
    desk = window("cypher", sample=True)
    click_row(desk.initiative.list, "Ila")
    desk.commands["keep-active"].trigger()
    offered = [choice.label for choice in popover(desk).form.control("which").field.choices]
    assert "Distortion" in offered and "Knife" not in offered
    desk.commands["standing"].trigger()
    assert popover(desk).accessibleName() == "Standing effect of Ila"


def test_an_ability_of_the_book_is_found_once(window):
    desk = window("cypher", sample=True)
    assert [found.name for found in desk.bar.search("Onslaught", True)] == ["Onslaught"]
