"""Whole fights, by clicks and keys."""

from gmdesk.cli.report import report
from tests.driving import button, click, click_row, fill, from_menu, named, pick, popover, press, write


def roll(faces):
    write(faces)
    press("Return")


def reopened(window, desk):
    before = report(desk.desk.campaign)
    path = desk.desk.campaign.path
    desk.close()
    again = window(path)
    assert report(again.desk.campaign) == before
    return again


def test_a_d4_fight(window):
    desk = window("d4")
    for name in ("Harran", "Bryn"):
        from_menu(desk.initiative.add, "Add a character")
        write(name)
        press("Return")
    from_menu(desk.initiative.add, "Add foes")
    fill(popover(desk).form, "name", "Goblin")
    fill(popover(desk).form, "count", "2")
    press("Return")
    click(desk.initiative.start)
    click_row(desk.initiative.list, "Goblin 2")
    roll("4")
    assert named(desk.desk.table, "Goblin 2").state == "defeated"
    press("N")
    roll("2")

    desk = reopened(window, desk)
    click(button(desk.cards, "Worse position"))
    press("N")
    assert (desk.desk.table.active.name, desk.tray.mode.id) == ("Goblin 1", "move")
    click_row(desk.initiative.list, "Harran")
    pick(desk.tray.form, "amount", "4")
    click(desk.tray.roll_button)
    press("Alt+0")
    roll("4")
    assert named(desk.desk.table, "Harran").state == "last_stand"
    press("N")
    roll("3")
    press("N")
    roll("4 3")
    click(desk.initiative.end)
    shown = report(desk.desk.campaign)
    assert (shown["round"], [(one["name"], one["hp"]) for one in shown["combatants"]]) == (
        0,
        [("Harran", 0), ("Bryn", 4)],
    )


def test_a_cypher_fight(window):
    desk = window("cypher")
    for name, kind in (("Tor", "Warrior"), ("Ila", "Adept")):
        press("Ctrl+N")
        write(name)
        pick(desk.pages.page.form, "type", kind)
        click(desk.pages.page.confirm)
    press("F")
    write("Ogre")
    fill(popover(desk).form, "level", "4")
    click(popover(desk).confirm)
    press("Ctrl+B", "Alt+0")
    roll("15")
    roll("3")
    assert report(desk.desk.campaign)["order"] == ["Tor", "Ogre", "Ila"]
    pick(desk.tray.form, "weapon", "heavy weapon")
    roll("19")

    desk = reopened(window, desk)
    press("Alt+1", "N")
    assert (named(desk.desk.table, "Ogre").health, desk.tray.mode.id) == (3, "defend")
    click_row(desk.initiative.list, "Ila")
    roll("2")
    assert named(desk.desk.table, "Ila").might == 5
    press("Ctrl+Z")
    assert desk.commands["redo"].text() == "Redo defense"
    press("Ctrl+Shift+Z", "N")
    pick(desk.tray.form, "power", "1")
    roll("9")
    assert named(desk.desk.table, "Ogre").state == "defeated"
    press("Ctrl+E")
    assert [(one["name"], one["might"]) for one in report(desk.desk.campaign)["combatants"]] == [
        ("Tor", 12),
        ("Ila", 4),
    ]


def test_an_attack_with_effort_armor_and_cost_takes_three_inputs(window):
    party = "pc Tor type=warrior weapons=Maul:heavy"
    desk = window("cypher", party, "foe Rat level=1", "foe Crab level=1 health=20 armor=1", "start", "answer dice=9")
    desk.desk.campaign.random.random = lambda: 0.5

    click_row(desk.initiative.list, "Crab")
    pick(desk.tray.form, "effort", "3")
    click(desk.tray.roll_button)

    assert (named(desk.desk.table, "Crab").health, named(desk.desk.table, "Tor").might) == (15, 10)
