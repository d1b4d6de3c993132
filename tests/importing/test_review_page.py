"""The review page, by mouse and keyboard."""

import copy

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gmdesk.pages.import_review import ImportReview
from rules.core.table import Character
from tests.driving import button, click, pick, press, settle, ticks
from tests.importing.samples import CHARACTER, INPUTS, figures, imported, written


def review(shown):
    settle()
    (page,) = [one for one in shown.findChildren(ImportReview) if one.isVisible()]
    return page


@pytest.mark.parametrize("way", ["button", "search", "list"])
def test_pasting_into_the_bestiary(window, way):
    shown = window("cypher")
    QApplication.clipboard().setText((INPUTS / "statblocks" / "plain.txt").read_text("utf-8"))
    shown.commands["bestiary"].trigger()
    foes = shown.pages.page.shelves
    settle()
    if way == "button":
        click(button(shown, "Import…"))
        click(button(shown, "Paste"))
    else:
        getattr(foes, way).setFocus()
        press("Ctrl+V")
    assert not shown.desk.table.bestiary
    click(review(shown).confirm)
    assert figures(shown.desk, "level") == [("Toll Keeper", 3), ("Reed Stalker", 5)]
    assert shown.pages.page.name.text() == "Toll Keeper"


def test_a_pasted_name_is_searched_for(window):
    shown = window("cypher")
    QApplication.clipboard().setText("Ogre")
    shown.commands["bestiary"].trigger()
    search = shown.pages.page.shelves.search
    search.setFocus()
    press("Ctrl+V")
    assert search.text() == "Ogre"


def test_choosing_a_folder(window, monkeypatch):
    shown = window("cypher")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(INPUTS / "statblocks"))
    shown.commands["import-folder"].trigger()
    click(review(shown).confirm)
    assert len(shown.desk.table.bestiary) == 8


@pytest.mark.parametrize(
    ("header", "labels"), [("Nimi;Kesto;Taso\n", ("Nimi", "Kesto", "Taso")), ("", ("Peikko", "11", "3"))]
)
def test_saying_which_column_is_which(window, tmp_path, header, labels):
    shown = window("cypher")
    shown.dropped.emit([written(tmp_path / "a.csv", f"{header}Peikko;11;3\nHiisi;8;2\n")])
    page = review(shown)
    assert not page.confirm.isEnabled()
    for key, label in zip(("name", "health", "level"), labels, strict=True):
        pick(page.columns, f"{key} 0", label)
    click(review(shown).confirm)
    assert figures(shown.desk, "level", "health") == [("Peikko", 3, 11), ("Hiisi", 2, 8)]


@pytest.mark.parametrize(("update", "party"), [(True, [("Wenna", 7)]), (False, [("Wenna", 3), ("Wenna (2)", 7)])])
def test_the_offer_to_update(window, tmp_path, update, party):
    shown, later = window("cypher"), copy.deepcopy(CHARACTER)
    later["system"]["basic"]["xp"] = 7
    imported(shown.desk.campaign, written(tmp_path / "a.json", CHARACTER))
    shown.dropped.emit([written(tmp_path / "b.json", later)])
    if not update:
        ticks(review(shown).options, "update")
    click(review(shown).confirm)
    assert [(one.name, one.xp) for one in shown.desk.table.every(Character)] == party


def test_each_rows_chance_is_shown_before_a_table_is_stored(window):
    main = window("d4")
    main.dropped.emit([INPUTS / "tables" / "weights.csv"])
    review = main.pages.page.review
    assert "weights: 1d9, 3 rows" in review.text.toPlainText() and "55.6%" in review.text.toPlainText()
    assert not main.desk.table.random_tables
    click(review.confirm)
    assert [table.die for table in main.desk.table.random_tables.values()] == ["1d9"]


def test_the_gm_says_that_a_first_row_is_a_heading(window):
    main = window("d4")
    click(main.pages.tabs.buttons["notebook"])
    main.dropped.emit([INPUTS / "tables" / "names.csv"])
    review = main.pages.page.review
    assert "may be a heading" in review.text.toPlainText()
    click(button(review, "The first row of names.csv is a heading"))
    click(review.confirm)
    (table,) = main.desk.table.random_tables.values()
    assert [row.text for row in table.rows] == ["Oswin", "Bryn"]


def test_json_is_read_for_what_it_holds_from_the_notebook_too(window):
    main = window("cypher")
    click(main.pages.tabs.buttons["notebook"])
    main.dropped.emit([INPUTS / "foundry" / "weapons.json", INPUTS / "tables" / "fvtt-RollTable-weather.json"])
    shown = main.pages.page.review.text.toPlainText()
    assert "1 character" in shown and "Weather: 1d6, 2 rows" in shown and "66.7%" in shown
