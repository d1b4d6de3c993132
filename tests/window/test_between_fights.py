"""From a scene in the notebook to its recap, by clicks and keys."""

from PySide6.QtWidgets import QLabel

from tests.driving import button, click, click_row, fill, named, pick, popover, press, write
from tests.pages.test_notebook import click_words
from tests.window.test_fight import roll

PREPARED = (
    "pc Tor type=warrior weapons=Maul:heavy",
    "pc Ila type=warrior weapons=Spear:medium",
    "entry Eel level=1",
    'encounter "The ford" foe=Eel count=2',
    'loot encounter="The ford" money=24',
    'loot encounter="The ford" item="Silver key"',
)


def write_and_start_the_scene(main):
    click(main.pages.tabs.buttons["notebook"])
    notebook = main.pages.page
    click(notebook.add)
    write("Crossing")
    press("Return")
    write("The water boils. %%Oswin sent them.%% [[The ford]]")
    press("Escape")
    click(button(notebook, "Show"))
    click(popover(main).confirm)
    click_words(notebook.page.reader, "Start")


def win(main):
    press("Alt+0")
    roll("15")
    roll("12")
    click_row(main.initiative.list, "Eel 1")
    roll("10")
    press("N")
    click_row(main.initiative.list, "Eel 2")
    roll("10")
    click(main.initiative.end)


def reach_tier_2(main):
    """The sheet that opens is that of whoever acted last."""
    click(main.pages.tabs.buttons["party"])
    click(button(main.pages.page, "Award XP"))
    fill(popover(main).form, "points", "16")
    press("Return")
    for step in range(4):
        click(button(main.pages.page, "Advance"))
        if step == 3:
            fill(popover(main).form, "skill", "swimming")
        click(button(popover(main), "Advance"))
    while main.desk.table.cards:
        card = main.pages.cards.views[0]
        pick(card.form, "ability", "Write one in")
        fill(card.form, "name", f"Trick {len(main.desk.table.cards)}")
        click(card.buttons[0])


def test_a_scene_its_fight_its_loot_a_new_tier_and_the_recap(window):
    main = window("cypher", *PREPARED)
    write_and_start_the_scene(main)
    win(main)
    click(button(main.cards, "Take and share"))
    assert [named(main.desk.table, name).money for name in ("Tor", "Ila")] == [12, 12]
    assert [item.name for item in main.desk.table.stash.items] == ["Silver key"]
    reach_tier_2(main)
    assert named(main.desk.table, "Ila").tier == 2

    click(main.pages.tabs.buttons["notebook"])
    click(main.pages.page.index.tabs["journal"])
    *story, rewards = main.pages.page.journal.text.toPlainText().splitlines()
    assert story == [
        "Tor and Ila join the party.",
        "Crossing",
        "Tor and Ila fight Eel 1 and Eel 2. Tor fells Eel 1. Ila fells Eel 2. After 1 round the fight is over.",
        "The party finds 24 coins and Silver key.",
    ]
    assert rewards.startswith("Over the night, Tor and Ila earn 16 XP each. Ila advances: ")
    assert rewards.endswith("Ila reaches tier 2. Ila learns Trick 1.")


def test_in_the_gms_rest_anyones_bandage_goes_on_anyone(window):
    desk = window("d4", "pc Ann", "pc Bo", "set Ann bandages=0 hp=1", "set Bo bandages=1")
    press("C")
    click(button(desk.pages.page, "Rest"))
    click(button(popover(desk), "Bandage Ann"))
    click(popover(desk).confirm)
    assert named(desk.desk.table, "Bo").bandages == 0 and desk.desk.table.cards[0].bandaged


def test_the_rest_offers_no_second_bandage(window):
    hurt = ("set Ann bandages=2", "damage Ann,Bo 1", "use Ann bandage on=Bo")
    main = window("d4", "pc Ann", "pc Bo", *hurt)
    main.commands["camp"].trigger()
    click(button(main.pages.page, "Rest"))
    assert button(popover(main), "Bandage").text().endswith("Ann")
    assert "Bo is bandaged already." in [one.text() for one in popover(main).findChildren(QLabel)]
