"""Active abilities, standing effects and zones' names, by clicks and keys."""

from tests.driving import button, click, fill, from_menu, from_row, labelled, named, pick, popover, press, ticks, write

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
