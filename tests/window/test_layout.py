"""No size feeds back into the layout that decides it, and no window but the main one shows.

GMDESK_STEPS sets how many random steps are taken.
"""

import os
import random

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from gmdesk.widgets.fields.flow import BREAK, Flow
from gmdesk.widgets.parts import scrolling
from gmdesk.window.menu_bar import TEXT_SIZES
from tests.driving import popover, press, settle

STEPS = int(os.environ.get("GMDESK_STEPS", "24"))
ANN = {"d4": "pc Ann", "cypher": "pc Ann type=warrior"}
CARD = {"d4": "resolve Find", "cypher": "call might 3"}


class Resizes(QObject):
    count = 0

    def eventFilter(self, watched, event):
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.count += 1
        return False


def assert_comes_to_rest(window):
    for _ in range(4):
        settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    settle()
    resizes = Resizes()
    for area in filter(QScrollArea.widget, window.findChildren(QScrollArea)):
        area.widget().installEventFilter(resizes)
    settle()
    assert resizes.count == 0
    for area in filter(QWidget.isVisible, window.findChildren(QScrollArea)):
        assert area.verticalScrollBar().isVisible() or area.widget().height() <= area.viewport().height()


def test_turning_to_the_camp_and_back_with_a_card_waiting(window):
    desk = window("d4", "pc Ann", "resolve Find")
    for _ in range(12):
        press("C")
        assert desk.pages.name == "party"
        press("Escape")
    assert_comes_to_rest(desk)
    assert not desk.cards.findChild(QScrollArea).verticalScrollBar().isVisible()


@pytest.mark.parametrize("game", CARD)
def test_random_pages_sizes_and_text_sizes_come_to_rest(window, shown_windows, game):
    desk, dice = window(game, ANN[game], CARD[game]), random.Random(STEPS)
    campaign, pages = desk.desk.campaign, [*desk.pages.tabs.buttons, "table", "rules", "journal", "import", "print"]
    for step in range(STEPS):
        waiting = dice.randint(0, 5)
        while len(campaign.table.cards) != waiting:
            campaign.run(CARD[game] if len(campaign.table.cards) < waiting else "dismiss")
        if step % 8 == 4:
            desk.commands[f"text-{dice.choice(TEXT_SIZES)}"].trigger()
        if dice.random() < 0.2:
            desk.commands["call"].trigger()
        desk.commands[dice.choice(pages)].trigger()
        assert_comes_to_rest(desk)
        desk.resize(dice.randint(700, 1900), dice.randint(480, 1100))
        assert_comes_to_rest(desk)
        if desk.pages.name in ("table", "party"):
            assert desk.cards.isVisible() == bool(waiting)
    assert shown_windows == ["TableWindow"]


@pytest.mark.parametrize("game", CARD)
def test_only_the_main_windows_show_at_the_start(shell, campaign_file, shown_windows, game):
    shell.start(campaign_file(game, ANN[game], CARD[game], CARD[game]))
    shell.welcome()
    assert shown_windows == ["TableWindow", "Welcome"]


def test_a_popover_scrolls_only_while_the_window_is_too_short_for_it(window):
    desk = window("cypher", sample=True)
    press("R")
    bar = popover(desk).findChild(QScrollArea).verticalScrollBar()
    assert not bar.isVisible()
    desk.setMinimumSize(1, 1)
    for height, scrolls in ((200, True), (768, False)):
        desk.resize(1366, height)
        assert_comes_to_rest(desk)
        assert bar.isVisible() == scrolls
        assert desk.rect().contains(popover(desk).geometry())


def flow_of_blocks(count):
    flow, blocks = Flow(gap=0), [QWidget() for _ in range(count)]
    for block in blocks:
        block.setFixedSize(50, 100)
    flow.set_parts(blocks)
    return flow, blocks


def test_a_flow_knows_its_height_at_any_width_before_it_is_shown(qapp):
    flow, blocks = flow_of_blocks(4)
    assert [flow.heightForWidth(width) for width in (200, 199, 99)] == [100, 200, 400]
    flow.set_parts([blocks[0], BREAK, *blocks[1:]])
    assert flow.heightForWidth(200) == 200


def test_a_scroll_bar_does_not_keep_itself_by_making_the_content_wrap(qtbot):
    area = scrolling(flow_of_blocks(4)[0])
    qtbot.addWidget(area)
    area.show()
    frame = 2 * area.frameWidth()
    for width, scrolls in ((199, True), (200, False), (199, True)):
        area.resize(width + frame, 150)
        settle()
        assert area.verticalScrollBar().isVisible() == scrolls


def test_a_sheet_keeps_its_place_when_it_is_drawn_anew(window):
    desk = window("cypher", CARD["cypher"], sample=True)
    press("S")
    bar = desk.pages.page.sheet.verticalScrollBar()
    bar.setValue(120)
    desk.desk.campaign.run("damage Tor 3")
    assert_comes_to_rest(desk)
    assert bar.value() == 120
