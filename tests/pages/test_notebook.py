"""The notebook by clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QToolTip

from gmdesk.games.registry import PLUGINS, open_campaign
from gmdesk.importing.notebook import gallery_files
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.widgets.text import tip
from rules.campaign.notebook import pages
from rules.core.limits import MAX_PAGE
from rules.refusal import Refusal
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    fill,
    from_menu,
    labelled,
    named,
    picture,
    popover,
    press,
    settle,
    ticks,
    write,
)
from tests.games.sevens import SevensPlugin

GAMES = {"d4": "hp=3", "cypher": "level=2", "sevens": "health=3"}


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    monkeypatch.setitem(PLUGINS, SevensPlugin.id, SevensPlugin())


def notebook_of(main):
    click(main.pages.tabs.buttons["notebook"])
    return main.pages.page


def text_of(main, name):
    return pages.named(main.desk.table, name).text


def click_words(reader, words):
    settle()
    found = reader.document().find(words)
    assert not found.isNull(), reader.toPlainText()
    found.setPosition(found.selectionStart() + 1)
    QTest.mouseClick(reader.viewport(), LEFT, PLAIN, reader.cursorRect(found).center() + QPoint(2, 0))
    settle()


def listed(notebook):
    return [row.name for row in notebook.index.list.rows]


def click_listed(notebook, name):
    view = notebook.index.list
    place = view.visualRect(view.model().index(listed(notebook).index(name)))
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, place.center())
    settle()


def paste(text):
    QApplication.clipboard().setText(text)
    press("Ctrl+V")


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_is_written_and_its_encounter_started_from_the_page(window, game):
    main = window(game, f"entry Eel {GAMES[game]}", 'encounter "The ford" foe=Eel count=2', 'table Tide rows="Ebb"')
    main.desk.campaign.run("pc Ann type=warrior" if game == "cypher" else "pc Ann")
    notebook, lines = notebook_of(main), len(main.desk.campaign.log(99))
    click(notebook.add)
    write("Crossing")
    press("Return")
    write("Wait 2d6 hours. [[tid")
    QTest.keyClick(notebook.page.editor.popup, Qt.Key.Key_Tab)
    write(" [[the f")
    QTest.keyClick(notebook.page.editor.popup, Qt.Key.Key_Return)
    press("Escape")
    assert text_of(main, "Crossing") == "Wait 2d6 hours. [[Tide]] [[The ford]]"
    assert len(main.desk.campaign.log(99)) == lines + 1

    click_words(notebook.page.reader, "2d6")
    assert notebook.result.isVisible() and not main.desk.table.public_roll
    click_words(notebook.page.reader, "Draw")
    assert main.desk.table.drawn == "Ebb"
    click(notebook.result.tell)
    assert PlayerGateway(main.desk.campaign).view().log[-1][0] == "Ebb"
    assert notebook.links.forecast.isVisible()
    click_words(notebook.page.reader, "Start")
    assert main.pages.page is None and main.desk.table.fight and named(main.desk.table, "Eel 2")


@pytest.mark.parametrize("leave", ["another page", "the table", "closing", "the command bar"])
def test_no_typing_is_lost_however_the_editor_is_left(window, leave):
    main = window("d4", "page Inn", "page Mill text=Old")
    notebook, path = notebook_of(main), main.desk.campaign.path
    click(notebook.page.edit)
    write(" and new")
    if leave == "another page":
        click_listed(notebook, "Inn")
    elif leave == "the table":
        click(main.pages.tabs.buttons["table"])
    elif leave == "the command bar":
        press("Ctrl+K")
    main.close()
    with open_campaign(path, write=False) as saved:
        assert [page.text for page in saved.table.pages.values()] == ["", "Old and new"]


def test_typing_reaches_the_file_while_the_editor_is_still_open(window, qtbot):
    main = window("d4", "page Mill")
    notebook = notebook_of(main)
    press("Ctrl+Return")
    for typed, whole in (("The", "The"), (" wheel", "The wheel")):
        write(typed)
        qtbot.waitUntil(lambda whole=whole: list(main.desk.campaign.file.drafts().values()) == [whole])
    assert notebook.page.editor.hasFocus() and main.commands["undo"].text() == "Undo writing"
    click(main.findChild(type(notebook.add), "undo"))
    assert (text_of(main, "Mill"), notebook.page.editor.toPlainText()) == ("", "")
    main.commands["redo"].trigger()
    assert notebook.page.editor.toPlainText() == "The wheel"


def test_editing_keeps_line_ends_and_hard_spaces_and_goes_on_with_a_list(window):
    main = window("d4", "pc Ann")
    main.desk.campaign.do(pages.WritePage(page="Mill", text="\ufeffA\u00a0mill\r\n1. one"))
    click(notebook_of(main).page.edit)
    press("Return", "Ctrl+B")
    write("two")
    press("End", "Return", "Return")
    write("End")
    press("Escape")
    assert text_of(main, "Mill") == "\ufeffA\u00a0mill\r\n1. one\r\n2. **two**\r\n\r\nEnd"
    assert not main.desk.table.fight


def test_a_paste_past_the_limit_is_refused_and_the_rest_stays(window):
    main = window("d4", "page Mill text=Old")
    notebook = notebook_of(main)
    click(notebook.page.edit)
    paste("a" * MAX_PAGE)
    assert "at most 200,000" in notebook.page.notice.text() and notebook.page.editor.toPlainText() == "Old"


def test_links_lead_on_and_back_and_a_loose_one_begins_its_page(window):
    main = window("d4", "page Weir text=Wet", 'page Mill folder=Places text="[[Weir|the dam]] and [[Loft]]"')
    notebook = notebook_of(main)
    click_words(notebook.page.reader, "the dam")
    assert notebook.title.text() == "Weir"
    click(button(notebook.links, "Mill"))
    click_words(notebook.page.reader, "Loft")
    write("Dusty")
    press("Escape", "Alt+Left")
    assert (notebook.title.text(), text_of(main, "Loft")) == ("Mill", "Dusty")
    assert listed(notebook) == ["▾ Places", "Loft", "Mill", "Weir"]
    press("F2")
    fill(popover(main).form, "name", "Old mill")
    press("Return")
    assert notebook.title.text() == "Old mill"
    click_listed(notebook, "▾ Places")
    assert listed(notebook) == ["▸ Places", "Weir"]


def test_links_are_followed_by_the_keyboard(window):
    main = window("d4", 'page Mill text="[[Weather]]"')
    notebook_of(main).page.reader.setFocus()
    press("Tab", "Tab", "Return")
    assert main.desk.table.drawn


def test_html_stays_text_and_nothing_is_loaded_from_outside(window, tmp_path):
    local = picture(tmp_path / "secret.png")
    main = window("d4")
    text = f'<b>bold</b> <img src="{local}"> ![a]({local}) ![b](file://{local}) ![c](https://example.invalid/c.png)'
    main.desk.campaign.do(pages.WritePage(page="<i>Mill", text=text))
    reader = notebook_of(main).page.reader
    assert "<b>bold</b>" in reader.toPlainText() and "<img src" not in reader.toHtml()


def test_a_page_is_shown_taken_off_the_screen_and_withdrawn(window):
    main = window("d4", 'page Mill text="It turns. %%Oswin.%%"')
    page, gateway = notebook_of(main).page, PlayerGateway(main.desk.campaign)
    click(button(page, "Show"))
    assert labelled(popover(main), "The players' version").toPlainText() == "It turns." and not gateway.pages()
    click(popover(main).confirm)
    assert [(one.name, one.on_screen) for one in gateway.pages()] == [("Mill", True)]
    click(button(page, "Take down"))
    assert [one.on_screen for one in gateway.view().handouts] == [False]
    click(page.withdraw)
    assert not gateway.view().handouts


def test_one_search_finds_pages_foes_notes_items_and_log_lines(window):
    lines = ("pc Ann", "item Ann Zircon", "pc Bo", 'set Bo note="Stole a zircon"', "entry Eel hp=3 note=Zircon-eater")
    main = window("d4", *lines, 'page Mill text="A ZIRCON lamp"', "page Inn", 'table Gems rows="Zircon|Jet"')
    press("Ctrl+Shift+F")
    write("zircon")
    notebook = main.pages.page
    found = {(row.remark, row.name) for row in notebook.index.list.rows if row.remark != "log"}
    assert found == {("item", "Zircon"), ("page", "Mill"), ("character", "Bo"), ("foe", "Eel"), ("table", "Gems")}
    assert notebook.index.list.rows[-1].remark == "log"
    write(" lamp")
    press("Return")
    assert notebook.title.text() == "Mill" and notebook.page.reader.hasFocus()


def test_a_table_is_pasted_mended_and_drawn_with_a_real_die(window):
    main = window("sevens")
    notebook = notebook_of(main)
    click(notebook.index.tabs["tables"])
    click(notebook.add)
    write("Sky")
    press("Return")
    paste("d6\tSky\n1-3\tRain\n5-6\tSun\n")
    assert "gap: none has 4" in notebook.table.refusal.text()
    click(notebook.index.tabs["pages"])
    click(notebook.index.tabs["tables"])
    click(notebook.add)
    notebook.table.typed.moveCursor(QTextCursor.MoveOperation.End)
    paste("4\tFog")
    press("Ctrl+Return")
    assert notebook.title.text() == "Sky"
    notebook.table.faces.setFocus()
    write("4")
    press("Return")
    assert main.desk.table.drawn == "Fog"
    click(button(notebook.table, "Edit"))
    press("Ctrl+End", "Return")
    write("7 Hail")
    click(main.pages.tabs.buttons["table"])
    assert [one.die for one in main.desk.table.random_tables.values()] == ["1d7"]
    press("Ctrl+D")
    write("7")
    press("Return")
    assert main.desk.table.drawn == "Hail"


def test_a_clock_is_started_filled_and_hidden_beside_the_table(window):
    main = window("sevens")
    main.commands["progress"].trigger()
    write("Alarm")
    press("Return")
    for _ in range(5):
        click(labelled(main, "Fill a segment of Alarm"))
    assert labelled(main, "Alarm, Full") and len(main.desk.campaign.log(99)) == 5
    from_menu(labelled(main, "Change Alarm"), "Change")
    click(button(popover(main), "Hidden"))
    click(popover(main).confirm)
    assert labelled(main, "Alarm, Full · hidden") and not PlayerGateway(main.desk.campaign).view().progress


def test_pictures_are_added_shown_renamed_and_pasted(window, tmp_path, monkeypatch):
    main = window("d4")
    notebook = notebook_of(main)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(picture(tmp_path / "map.png"))], ""))
    click(notebook.index.tabs["gallery"])
    click(notebook.add)
    click(button(notebook.gallery, "Rename"))
    fill(popover(main).form, "name", "Marsh")
    press("Return")
    click(button(notebook.gallery, "Show"))
    (handout,) = PlayerGateway(main.desk.campaign).view().handouts
    assert (handout.name, handout.on_screen, notebook.title.text()) == ("Picture", True, "Marsh.png")
    click(notebook.index.tabs["pages"])
    click(notebook.page.edit)
    write(" and ")
    QApplication.clipboard().setImage(QImage(str(picture(tmp_path / "other.png", "red"))))
    press("Ctrl+V", "Escape")
    QApplication.clipboard().clear()
    assert text_of(main, "Marsh") == "![[Marsh.png]] and ![[Pasted picture.png]]"
    assert notebook.page.reader.toHtml().count("<img") == 2


def test_a_dropped_folder_is_imported_and_can_replace_what_differs(window, tmp_path, monkeypatch):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Mill.md").write_text("New")
    main = window("d4", "page Mill text=Old")
    main.dropped.emit([vault])
    click(main.pages.page.notes.confirm)
    assert listed(main.pages.page) == ["Mill", "Mill (2)"] and main.pages.page.title.text() == "Mill (2)"
    press("Ctrl+Z")
    main.dropped.emit([vault])
    ticks(main.pages.page.notes.options, "replace")
    click(main.pages.page.notes.confirm)
    assert (listed(main.pages.page), text_of(main, "Mill")) == (["Mill"], "New")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    main.commands["export-notes"].trigger()
    assert (tmp_path / "campaign 1 notebook" / "Mill.md").read_text() == "New"


def test_a_complication_and_an_intrusion_offer_a_draw(window):
    main = window("cypher", "pc Tor type=warrior", 'table Complications rows="A rope snaps %%by sabotage%%"')
    main.desk.campaign.run("check Tor might 3 dice=1")
    gateway = PlayerGateway(main.desk.campaign)
    click(button(main.cards, "Draw one"))
    field = main.cards.views[0].form.control("text").edit
    assert field.cursorPosition() == 0 and tip(field.text()) == field.toolTip() == QToolTip.text() != ""
    assert "rope" not in str(gateway.view())
    click(button(main.cards, "Complication"))
    assert gateway.view().log[-1][0].endswith(": A rope snaps")
    press("I")
    click(button(popover(main), "Draw one"))
    click(popover(main).confirm)
    assert "intrudes" in gateway.view().log[-1][0] and gateway.view().log[-1][0].endswith(": A rope snaps")
    assert button(main.cards, "Draw one")


def test_the_bestiary_searches_the_gms_notes(window):
    main = window("d4", "entry Eel hp=3 note=Zircon-eater")
    click(main.pages.tabs.buttons["library"])
    write("zircon")
    assert [foe.name for foe in main.pages.page.shelves.list.rows] == ["Eel"]


def test_during_a_fight_a_page_says_that_its_encounter_would_join(window):
    main = window("d4", "pc Ann", "entry Eel hp=1", "encounter Ford foe=Eel", "page Mill text=[[Ford]]")
    reader = notebook_of(main).page.reader
    assert "Start" in reader.toPlainText()
    main.desk.campaign.run("load Ford start=yes")
    assert "Join the fight" in reader.toPlainText() and "Start" not in reader.toPlainText()


def test_loot_is_on_the_linked_cards_and_is_taken_without_leaving_the_notebook(window):
    loot = ("loot encounter=Ford money=7", "loot entry=Eel item=Ring")
    main = window(
        "d4", "pc Ann", "entry Eel hp=1", "encounter Ford foe=Eel", *loot, 'page Mill text="[[Ford]] [[Eel]]"'
    )
    told = " ".join(one.text() for one in notebook_of(main).links.findChildren(QLabel))
    assert "7 coins" in told and "Ring" in told
    main.desk.campaign.run("load Ford")
    main.desk.campaign.run("loot offer=yes")
    click(button(main.pages.cards, "Take it all"))
    assert main.desk.table.stash.money == 7 and main.pages.name == "notebook"


def test_a_line_makes_a_picture_of_the_gallery_a_portrait(campaign, tmp_path):
    desk = campaign("d4", "pc Ann", "entry Eel hp=1")
    key = gallery_files.add(desk, "face.png", picture(tmp_path / "face.png").read_bytes()).key
    for line in ("portrait Ann face", "portrait entry=Eel picture=face", "foe Eel"):
        desk.run(line)
    assert [named(desk.table, name).portrait for name in ("Ann", "Eel")] == [key, key]
    for line in ("portrait Ann", "portrait Ann mask", "portrait picture=face", "portrait Ann face remove=yes"):
        with pytest.raises(Refusal):
            desk.run(line)
    desk.run("portrait Ann remove=yes")
    assert not named(desk.table, "Ann").portrait
