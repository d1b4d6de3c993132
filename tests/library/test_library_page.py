from gmdesk.games.cypher import library_file
from gmdesk.window.features.import_export import review
from rules.cypher.library import Library
from tests import csrd
from tests.driving import button, click, fill, named, pick, popover, press, write


def offered(form, key):
    return [choice.value for choice in form.control(key).field.choices]


def test_importing_searching_and_giving(window, tmp_path):
    shown = window("cypher", "pc Ada type=warrior")
    click(shown.pages.tabs.buttons["library"])
    write("rafters")
    assert not shown.pages.page.shelves.list.rows
    review(shown, [csrd.written(tmp_path)])
    click(shown.pages.page.review.confirm)
    page = shown.pages.page.book
    write("rafters")
    assert "A <b>peal</b> shakes" in page.text.toPlainText()
    click(page.confirm)
    assert named(shown.desk.table, "Ada").abilities[0].name == "Bell Toll"

    press("Ctrl+A")
    write("omens")
    click(page.confirm)
    assert "none has 3" in page.notice.text()
    fill(page.form, "rows", "1-3 Crows|4-6 A red sky")
    click(page.confirm)
    assert [one.name for one in shown.desk.table.random_tables.values()] == ["Omens"]
    assert not page.confirm.isEnabled()
    shown.desk.campaign.run("undo")
    click(button(page, "Give every row"))
    click(page.confirm)
    assert [one.die for one in shown.desk.table.random_tables.values()] == ["1d2"]


def test_a_library_character_reaches_tier_2_by_clicks(library, window):
    shown = window("cypher")
    press("Ctrl+N")
    form = shown.pages.page.form
    fill(form, "name", "Ada")
    pick(form, "descriptor", "Sooty")
    pick(form, "focus", "Rings the Bells")
    assert "Shield Rim" not in offered(form, "ability 1")
    pick(form, "ability 1", "Over ·")
    click(shown.pages.page.confirm)
    shown.desk.campaign.run("xp 16")
    click(shown.pages.tabs.buttons["party"])
    for step in range(4):
        click(button(shown.pages.page, "Advance"))
        if step == 3:
            fill(popover(shown).form, "skill", "lore")
        click(button(popover(shown), "Advance"))
    focus, first, _ = shown.pages.cards.views
    assert offered(focus.form, "ability") == ["Muffle", "Clapper", ""]
    choices = offered(first.form, "ability")
    assert choices[0] == "Shield Rim" and "Swipe" in choices and "Last Stand" not in choices
    assert "Muffle" not in choices
    for wanted in ("Clapper", "Shield Rim", "Swipe"):
        card = shown.pages.cards.views[0]
        pick(card.form, "ability", wanted)
        click(card.buttons[0])
    ada = named(shown.desk.table, "Ada")
    assert ada.tier == 2
    assert [one.name for one in ada.abilities][1:] == ["Over", "Bell Toll", "Clapper", "Shield Rim", "Swipe"]


def test_a_launch_and_a_roll_leave_the_library_unread(library, campaign_file, window, monkeypatch):
    path, reads = campaign_file("cypher", sample=True), []
    monkeypatch.setattr(library_file, "load", lambda: reads.append(1) or (Library(), ""))
    shown = window(path)
    before = shown.desk.table
    click(shown.tray.roll_button)
    assert shown.desk.table is not before and not reads
    click(shown.pages.tabs.buttons["library"])
    assert reads
