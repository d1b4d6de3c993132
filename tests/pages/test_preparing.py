"""The bestiary, imports and printing, by clicks and keys."""

import warnings
from types import SimpleNamespace

import pypdf
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog

from rules.core.table import Foe
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_row,
    fill,
    from_menu,
    labelled,
    named,
    pick,
    popover,
    press,
    ticks,
    write,
)
from tests.importing.samples import CHARACTER, creature, written


@pytest.fixture(autouse=True)
def _quiet_about_drag_events():
    """Qt 6.8 has only the constructor that later versions call deprecated."""
    warnings.filterwarnings("ignore", "Function: 'QDragEnterEvent")


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def test_import_build_an_encounter_read_its_forecast_and_start_it(window, qtbot, tmp_path, monkeypatch):
    desk = window("cypher", "pc Tor type=warrior weapons=Maul:heavy")
    path = written(tmp_path / "foes.csv", "Name;Lvl;HP\n<i>Marsh hound;2;3-10\nBroken;x;1\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    press("Ctrl+I", "Return")
    told = desk.pages.page.review.text.toPlainText()
    assert "<i>Marsh hound" in told and "“3-10”" in told and "Row 3 (Broken)" in told
    assert not desk.desk.table.bestiary
    press("Return")
    page = desk.pages.page
    click(button(page, "To the encounter"))
    forecast = page.encounters.forecast
    qtbot.waitUntil(lambda: forecast.result is not None)
    alone = forecast.result.win.value
    for _ in range(7):
        click(labelled(page, "One more <i>Marsh hound, group 1"))
    qtbot.waitUntil(lambda: forecast.result is not None)
    assert alone > 0.9 > forecast.result.win.value
    for name in ("Tangle Vine", "Granary Rat", "Salt Crab", "Glass Wasp", "Dune Jackal"):
        desk.desk.campaign.run(f'encounter "<i>Marsh hound" foe="{name}"')
    start = button(page, "Start")
    assert start.visibleRegion().boundingRect() == start.rect()
    click(start)
    assert (desk.pages.name, len(desk.desk.table.every(Foe)), desk.desk.table.cards[0].kind) == (
        "table",
        13,
        "initiative",
    )


def test_a_dropped_character_is_offered_the_book_rules(window, tmp_path):
    desk = window("cypher")
    path = written(tmp_path / "wenna.json", [CHARACTER, creature("Wolf")])
    drop(desk, path)
    click(button(desk.pages.page, "Cancel"))
    assert not desk.desk.table.roster
    drop(desk, path)
    ticks(desk.pages.page.review.options, "preset")
    click(desk.pages.page.review.confirm)
    assert (named(desk.desk.table, "Wenna").max_might, desk.desk.table.switches["effort"]) == (17, "levels")
    press("Ctrl+Z")
    assert not (desk.desk.table.roster or desk.desk.table.switches or desk.desk.table.bestiary)


def test_writing_filtering_and_placing_an_entry(window):
    desk = window("cypher")
    press("B")
    page = desk.pages.page
    pick(page.shelves.filters, "tag", "vermin")
    pick(page.shelves.filters, "scale", "Level 1")
    assert {(foe.level, "vermin" in foe.tags) for foe in (one.foe for one in page.shelves.list.rows)} == {(1, True)}
    click(button(page, "+ Foe"))
    write("Toll troll")
    fill(popover(desk).form, "level", "5")
    click(popover(desk).confirm)
    from_menu(button(page.entry, "⋯"), "Attacks…")
    write("Club")
    press("Return")
    from_menu(button(page.entry, "⋯"), "Duplicate")
    assert (page.name.text(), page.shelves.list.current.foe.health) == ("Toll troll (2)", 15)
    click(page.shelves.search)
    write("toll troll")
    press("Return")
    assert named(desk.desk.table, "Toll troll").attacks[0].name == "Club"
    press("Escape")
    click_row(desk.initiative.list, "Toll troll")
    desk.commands["keep"].trigger()
    assert len(desk.desk.table.bestiary) == 3


def test_on_windows_with_no_printer_print_says_so(window, monkeypatch):
    monkeypatch.setattr("gmdesk.pages.print_preview.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(QPrinter, "outputFormat", lambda printer: QPrinter.OutputFormat.PdfFormat)
    monkeypatch.setattr(QPrintDialog, "exec", lambda dialog: 0)
    desk = window("d4", sample=True)
    press("Ctrl+P")
    click(button(desk.pages.page, "Print…"))
    assert "no printer" in desk.pages.page.notice.text()


@pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)
def test_the_print_page(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrinter, "outputFormat", lambda printer: QPrinter.OutputFormat.NativeFormat)
    desk = window("d4", sample=True)
    press("Ctrl+P")
    page = desk.pages.page
    assert len(page.preview.pages) == 4
    click(button(page.options, "Cade"))
    pick(page.options, "paper", "Letter")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    click(button(page, "Save as PDF"))

    def to_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_a_file)
    click(button(page, "Print…"))
    saved, printed = (pypdf.PdfReader(tmp_path / f"{name}.pdf").pages for name in ("saved", "printed"))
    for pages in (saved, printed):
        assert [(one.extract_text()[:4], one.mediabox.width) for one in pages] == [
            ("Harr", 612),
            ("Bryn", 612),
            ("Dova", 612),
        ]
    pick(page.options, "kind", "An encounter")
    assert (page.notice.text(), page.preview.pages) == ("There is no encounter to print yet.", [])
    press("S")
    from_menu(labelled(desk.pages.page, "More for Harran the Wise"), "Copy as text")
    assert QApplication.clipboard().text().startswith("Harran the Wise\nLevel 1")
    assert "Health: 4/4" in QApplication.clipboard().text()
