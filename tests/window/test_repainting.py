"""After an action only what has changed is painted again, in its final place, and nothing stale is left."""

import random
from contextlib import suppress

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from gmdesk.widgets.theme import colors
from gmdesk.window.player_display import PlayerDisplay
from rules.refusal import Refusal
from tests.driving import settle
from tests.players.test_screen import opened, touch
from tests.random_play import random_line

FIGHTS = {"cypher": ("start", "rollall dice=18,17,16,15"), "d4": ()}


def is_current(widget):
    settle()
    window = widget.window()
    box = QRect(widget.mapTo(window, QPoint()), widget.size())
    return window.screen().grabWindow(window.winId()).toImage().copy(box) == window.grab(box).toImage()


def arrange_anew(screen):
    for strip in (screen.order, screen.party, screen.zones):
        strip.arrange(strip.room.height() if strip is screen.order else strip.room.width())


@pytest.mark.parametrize("game", FIGHTS)
def test_nothing_stale_is_left_on_either_screen(window, game):
    main = window(game, *FIGHTS[game], sample=True)
    main.desk.tumble = False
    screen, campaign, chance = opened(main), main.desk.campaign, random.Random(3)
    # Offscreen, a window that lies under another cannot be read.
    screen.move(main.geometry().topRight() + QPoint(50, 0))
    main.findChild(PlayerDisplay).preview.stop()
    for step in range(90):
        line = random_line(chance, campaign)
        with suppress(Refusal):
            campaign.run(line)
        if step % 10 == 0 and screen.order.isVisible() and screen.order.tiles():
            touch(screen.order, chance.choice(screen.order.tiles())[0].name)
        settle()
        arrange_anew(screen)
        assert is_current(screen) and is_current(main.initiative.list) and is_current(main.stage), line


def test_the_stage_keeps_its_corners_as_cards_come_and_go_and_the_window_is_resized(window):
    main = window("cypher", *FIGHTS["cypher"], sample=True)
    campaign = main.desk.campaign
    who, foe = campaign.table.active.name, campaign.table.standing_foes()[0].name
    for line in (f'attack "{who}" "{foe}" dice=1', "dismiss", "undo", "undo"):
        campaign.run(line)
        assert is_current(main.stage), line
    for size in ((1300, 768), (1366, 700), (1366, 768)):
        main.resize(*size)
        assert is_current(main.stage), size


@pytest.mark.parametrize(("game", "wound", "face"), [("cypher", 1, 20), ("d4", 3, 1)])
def test_the_table_is_in_its_final_place_before_it_is_painted(window, game, wound, face):
    main = window(game, *FIGHTS[game], sample=True)
    campaign = main.desk.campaign
    who, foe = campaign.table.active.name, campaign.table.standing_foes()[0].name
    campaign.run(f'damage "{who}" {wound}')
    settle()

    def places():
        parts = [one for panel in (main.cards, main.tray) for one in (panel, *panel.findChildren(QWidget))]
        return [QRect(one.mapTo(main, QPoint()), one.size()) for one in parts if one.isVisible()]

    campaign.run(f'attack "{who}" "{foe}" dice={face}')
    at_once = places()
    settle()
    assert main.cards.views and places() == at_once


def test_the_preview_of_the_player_screen_follows_the_theme(window, qtbot):
    main = window("d4", sample=True)
    opened(main)
    picture = main.findChild(PlayerDisplay).preview.picture

    def is_light():
        return not picture.pixmap().isNull() and picture.pixmap().toImage().pixelColor(1, 1).lightness() > 128

    main.commands["theme-light"].trigger()
    qtbot.waitUntil(is_light)
    main.commands["theme-dark"].trigger()
    qtbot.waitUntil(lambda: not is_light())


def test_large_text_leaves_a_rolls_result_readable(window):
    main = window("d4", "pc Ann", "foe Troll hp=8", "attack Ann Troll dice=1")
    main.commands["text-200"].trigger()
    settle()
    lines = main.tray.result.outcome, main.tray.result.second_line
    assert [line.text() for line in lines] == ["Absolute", "failure"]
    assert all(line.isVisible() and line.sizeHint().width() <= line.width() for line in lines)


def test_a_rolls_result_takes_its_color_from_the_theme(window):
    main = window("d4", "pc Ann", "foe Troll hp=8", "attack Ann Troll dice=1")
    main.commands["text-200"].trigger()
    for theme in ("light", "dark"):
        main.commands[f"theme-{theme}"].trigger()
        settle()
        word = main.tray.result.outcome.grab().toImage()
        assert colors().bad in {word.pixelColor(x, y).name() for x in range(word.width()) for y in range(word.height())}
