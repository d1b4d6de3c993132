"""From an empty campaign through building, a fight, a rest and a level, by clicks and keys."""

from PySide6.QtWidgets import QFileDialog, QLabel

from rules.core.table import Character
from tests.driving import button, click, fill, labelled, named, pick, picture, popover, press, settle, ticks, write


def enter(text):
    write(text)
    press("Return")


def test_a_d4_campaign(window):
    desk = window("d4")
    press("Ctrl+N")
    write("Ann")
    pick(desk.pages.page.form, "weapon", "Ranged")
    pick(desk.pages.page.form, "agile", "2")
    click(desk.pages.page.confirm)
    press("F")
    enter("Eel")
    click(desk.initiative.start)
    enter("2 1")
    click(button(desk.cards, "Take 1"))
    enter("4 1")
    press("Ctrl+E", "C")
    assert named(desk.desk.table, "Ann").hp == 3
    click(button(desk.pages.page, "Rest…"))
    click(popover(desk).confirm)
    press("Alt+0")
    enter("1 2")
    click(button(desk.pages.page, "+ Goal"))
    enter("Cross the weir")
    click(button(desk.pages.page, "Resolve"))
    fill(desk.cards.views[0].form, "ability", "Eel whisperer")
    click(button(desk.cards, "Agile"))
    ann = named(desk.desk.table, "Ann")
    assert (ann.level, ann.hp, ann.agile, ann.abilities[0].name, desk.desk.table.clock) == (
        2,
        5,
        3,
        "Eel whisperer",
        240,
    )
    desk.setFocus()
    press("J")
    assert "Cross the weir" in desk.pages.page.journal.text.toPlainText()


def test_a_cypher_campaign(window):
    desk = window("cypher")
    press("Ctrl+N")
    write("Tor")
    for key, text in (
        ("descriptor", "Bisonfolk"),
        ("focus", "Abides"),
        ("ability 1", "Bash"),
        ("weapon 1", "Heavy melee"),
    ):
        pick(desk.pages.page.form, key, text)
    assert labelled(desk.pages.page.preview, "Might").accessibleDescription().startswith("19/19")
    click(desk.pages.page.confirm)
    press("F")
    enter("Eel")
    press("Ctrl+B", "Alt+0")
    enter("2")
    enter("2")
    press("N")
    pick(desk.tray.form, "effort", "3")
    enter("12")
    assert named(desk.desk.table, "Eel").state == "defeated"
    press("Ctrl+E", "C")
    assert named(desk.desk.table, "Tor").might == 17
    click(button(desk.pages.page, "Rest…"))
    click(popover(desk).faces)
    enter("4")
    click(button(desk.pages.page, "Award XP"))
    fill(popover(desk).form, "points", "16")
    press("Return")
    for step in range(4):
        click(button(desk.pages.page, "Advance"))
        if step == 3:
            fill(popover(desk).form, "skill", "riding")
        click(popover(desk).confirm)
    click(desk.cards.views[0].buttons[0])
    tor = named(desk.desk.table, "Tor")
    assert (tor.tier, tor.might, tor.max_might, len(tor.abilities), desk.desk.table.clock) == (2, 21, 21, 2, 10)


def test_a_sheet_takes_a_portrait_and_an_item(window, tmp_path, monkeypatch):
    desk = window("cypher", sample=True)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(picture(tmp_path / "tor.png")), ""))
    press("S")
    assert "1 light armor + 1 Abides in Stone" in labelled(desk.pages.page, "Armor").accessibleDescription()
    click(labelled(desk.pages.page, "Choose a portrait"))
    click(button(desk.pages.page.sheet, "+ Item"))
    write("Grey pill")
    pick(popover(desk).form, "kind", "Cypher")
    ticks(popover(desk).form, "unidentified")
    click(popover(desk).confirm)
    tor = named(desk.desk.table, "Tor")
    assert desk.desk.campaign.file.picture(tor.portrait) and tor.items[-1].unidentified
    click(labelled(desk.pages.page, "Identify Grey pill"))
    click(labelled(desk.pages.page, "Use Grey pill"))
    assert len(named(desk.desk.table, "Tor").items) == len(tor.items) - 1


def test_a_one_off_and_a_surprise_in_the_builder(window):
    desk = window("cypher")
    press("Ctrl+N")
    click(desk.pages.page.surprise)
    form = desk.pages.page.form
    pick(form, "descriptor", "Write one in")
    fill(form, "descriptor name", "Barnacled")
    fill(form, "descriptor armor", "5")
    click(desk.pages.page.confirm)
    (made,) = desk.desk.table.every(Character)
    assert made.sentence.startswith("Barnacled") and made.armor >= 5


def test_the_reference_follows_the_switches(window):
    desk = window("cypher")
    press("F1")
    write("effort level")
    assert "Effort in levels" not in [one.name for one in desk.pages.page.shelves.list.rows]
    pick(desk.pages.page.house_rules.switches, "effort", "Levels")
    assert desk.pages.page.shelves.list.rows[0].name == "Effort in levels"


def test_the_sheets_show_a_character_while_an_ally_is_the_actor(window):
    main = window("d4", "pc Ann", "foe Hound hp=3 ally=yes")
    hound = named(main.desk.table, "Hound").id
    main.desk.select([hound], hound)
    click(main.pages.tabs.buttons["party"])
    assert main.pages.name == "party" and labelled(main, "Sheet of Ann").isChecked()


TIER_2 = (
    "pc Tor type=warrior",
    "xp 16",
    *(f"advance Tor {step}" for step in ("pools points=2,1,1", "edge pool=might", "effort", "training skill=lore")),
)


def test_a_new_tiers_card_asks_what_its_ability_asks(window):
    main = window("cypher", *TIER_2)
    (card,) = main.cards.views
    pick(card.form, "ability", "Improved Edge")
    pick(card.form, "answer improved 0", "Intellect")
    click(card.buttons[0])
    tor = named(main.desk.table, "Tor")
    assert (tor.speed_edge, tor.intellect_edge) == (0, 1)


def test_a_new_tiers_description_has_a_row_of_its_own(window):
    (card,) = window("cypher", *TIER_2).cards.views
    settle()
    menu, description = card.form.control("ability"), card.form.control("remark 0")
    assert description.y() > menu.geometry().bottom() and description.width() > card.width() / 2


def test_a_cypher_rest_says_how_long_it_takes(window):
    desk = window("cypher", "pc Tor type=warrior", "damage Tor 9", "recover Tor dice=1", "recover Tor dice=1")
    click(button(desk, "Party"))
    click(button(desk.pages.page, "Rest…"))
    assert "It takes 1 hour, until Day 1, 09:00." in [one.text() for one in popover(desk).findChildren(QLabel)]
