"""The notebook's shown pages and the progress clocks, on the player screen."""

from PySide6.QtCore import Qt

from rules.campaign.notebook.pages import WritePage
from tests.pages.test_notebook import click_words
from tests.players.test_screen import opened, tap, words


def test_a_shown_page_goes_up_and_players_find_it_again(window):
    desk = window("d4", 'page "Weir & 100%" text="Wet." shown=yes screen=no', "page Crypt text=Bones", sample=True)
    screen, run = opened(desk), desk.desk.campaign.run
    assert not screen.pages.isVisible()
    run('page Mill text="<b>See</b> [[Weir & 100%]] and [[Crypt|a door]]. %%Oswin%%" shown=yes')
    assert screen.pages.reader.toPlainText() == "<b>See</b> Weir & 100% and a door."
    assert "Crypt" not in screen.pages.reader.toHtml() + words(screen)
    tap(screen, "Attack")
    assert screen.pages.isVisible() and desk.desk.table.public_roll
    run("page Mill screen=no")
    assert not screen.pages.isVisible()
    tap(screen, "Pages")
    click_words(screen.pages.reader, "Weir")
    assert screen.pages.reader.toPlainText() == "Wet."
    tap(screen, "Mill")
    run("page Mill shown=no")
    assert not screen.pages.isVisible() and "Mill" not in [pad.key.text for pad in screen.board.pads]


def test_a_long_page_is_scrolled_and_put_away_by_keys(window):
    desk = window("d4")
    screen = opened(desk)
    desk.desk.do(WritePage(page="Saga", text="A line.\n\n" * 300, shown=True))
    tap(screen, "Pages", "Down")
    place = screen.pages.reader.verticalScrollBar().value()
    desk.desk.campaign.run("roll d6")
    assert screen.pages.reader.verticalScrollBar().value() == place > 0
    screen.take_key(Qt.Key.Key_Slash, "/")
    assert not screen.pages.isVisible()


def test_only_open_clocks_are_drawn(window):
    desk = window("d4", "progress Alarm of=4 by=1", "progress Betrayal of=6 hidden=yes", sample=True)
    screen = opened(desk)
    assert screen.clocks.isVisible() and "Alarm: 1 of 4" in words(screen) and "Betrayal" not in words(screen)
    desk.desk.campaign.run("progress Alarm hidden=yes")
    assert not screen.clocks.isVisible() and "Alarm" not in words(screen)


def test_a_fight_takes_the_page_off_the_screen(window):
    desk = window("d4", "pc Ann", "page Mill text=Old shown=yes")
    screen = opened(desk)
    assert screen.pages.isVisible() and not screen.order.isVisible()
    desk.desk.campaign.run("start")
    assert screen.order.isVisible() and not screen.pages.isVisible()
