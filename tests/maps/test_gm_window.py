"""The GM's map, by mouse and keys."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.importing.notebook import gallery_files
from gmdesk.panels.stage import MAP
from gmdesk.widgets.map import gestures
from rules.campaign.maps import cover
from rules.core.maps import Point
from tests.driving import LEFT, PLAIN, button, choose, click, click_row, fill, from_menu, named, popover, press, settle
from tests.maps.drawing import KEEP, noise, saved
from tests.maps.pointing import click_at, drag, hover

pytestmark = pytest.mark.filterwarnings("ignore:Function. 'QDragEnterEvent")

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
RIGHT = Qt.MouseButton.RightButton


def drop(widget, held, at=QPoint(20, 20)):  # noqa: B008
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    QApplication.sendEvent(widget, QDragEnterEvent(at, actions, held, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(QPointF(at), actions, held, LEFT, PLAIN))
    settle()


def drop_file(main, path, qtbot):
    held = QMimeData()
    held.setUrls([QUrl.fromLocalFile(str(path))])
    drop(main, held)
    stage = main.stage.view(MAP)
    qtbot.waitUntil(lambda: not stage.view.trouble)
    return stage


@pytest.fixture
def keep(window, qtbot):
    def make(*lines):
        main = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "foe Ogre level=3", "foe Imp level=1")
        stage = drop_file(main, KEEP, qtbot)
        for line in lines:
            main.desk.campaign.run(line)
        settle()
        return main, stage, stage.view

    return make


def is_open(main, x, y):
    return cover.is_uncovered(main.desk.table, Point(x, y))


def at(main, name):
    return main.desk.table.tokens_in_play.get(named(main.desk.table, name).id)


def near(x, y):
    return pytest.approx((x, y), abs=0.15)


def brightness(view, x, y):
    return view.viewport().grab().toImage().pixelColor(view.position_of(Point(x, y))).lightness()


def test_a_dropped_file_is_in_play_and_a_click_uncovers_the_room_that_is_lit(keep):
    main, stage, view = keep()
    assert main.stage.front == MAP and stage.uncover.isChecked()
    dim, vault = brightness(view, 3, 3), brightness(view, 25, 3)
    hover(view, (6, 5))
    assert view.marks.lit is view.map.rooms[1]
    click_at(view, (6, 5))
    assert is_open(main, 19, 2) and not is_open(main, 25, 5)
    assert brightness(view, 3, 3) > 1.5 * dim and brightness(view, 25, 3) == vault
    press("Ctrl+Z")
    assert brightness(view, 3, 3) == dim
    press("Ctrl+Z")
    assert not main.desk.table.maps
    click(main.stage.tabs[MAP])
    assert button(stage, "Choose a file")


def test_a_drag_uncovers_a_shape_that_is_then_one_click(keep):
    main, stage, view = keep()
    drag(view, (22, 2), (26, 6))
    click(stage.freehand)
    drag(view, (3, 3), (9, 3), (9, 8))
    assert [is_open(main, *one) for one in ((25, 5), (27, 5), (8, 4), (4, 7))] == [True, False, True, False]
    click(stage.cover)
    click_at(view, (25, 5))
    assert not is_open(main, 23, 3) and is_open(main, 8, 4)
    click(stage.uncover)
    click_at(view, (25, 5))
    assert is_open(main, 23, 3) and not is_open(main, 27, 5)


def test_with_the_tool_put_down_a_click_uncovers_nothing(keep):
    main, _, view = keep()
    press("Ctrl+U")
    click_at(view, (6, 5))
    assert not is_open(main, 6, 5)
    click_at(view, (6, 5), RIGHT)
    choose("Uncover this room")
    assert is_open(main, 6, 5)


def test_a_picture_gets_its_scale_from_a_drag(window, qtbot, tmp_path):
    (tmp_path / "cave.jpg").write_bytes(saved(noise(300, 150), "JPEG"))
    main = window("d4")
    stage = drop_file(main, tmp_path / "cave.jpg", qtbot)
    assert "length that you know" in stage.hint.text()
    drag(stage.view, (5, 5), (20, 5))
    fill(popover(main).form, "feet", "100")
    click(popover(main).confirm)
    assert (main.desk.table.map.width, main.desk.table.map.feet) == (pytest.approx(40, abs=0.3), 5)
    assert stage.uncover.isChecked()


def test_a_picture_of_the_gallery_becomes_a_map_from_the_empty_stage(window):
    main = window("d4")
    gallery_files.add(main.desk.campaign, "cave.png", saved(noise(60, 30)))
    click(main.stage.tabs[MAP])
    from_menu(button(main.stage, "Put a map in play"), "New map from the gallery")
    click(popover(main).confirm)
    assert (main.desk.table.map.name, main.desk.table.map.height) == ("cave", 15)


def test_tokens_come_from_the_order_and_are_dragged_together_as_one_step(keep):
    main, _, view = keep()
    order = main.initiative.list
    click_row(order, "Tor")
    click_row(order, "Ila", CTRL)
    drop(view.viewport(), order.rows.mimeData(order.selectedIndexes()), view.position_of(Point(5, 5)))
    assert (at(main, "Tor"), at(main, "Ila")) == (near(5, 5), near(5, 6))
    drag(view, (5, 4.8), (9, 4.8), (12, 2.8))
    assert (at(main, "Tor"), at(main, "Ila")) == (near(12, 3), near(12, 4))
    drag(view, (12, 3), (12, 8.5))
    assert at(main, "Tor") == near(12, 8.5) and at(main, "Ila").y < 9, "nobody is left in the wall"
    press("Ctrl+Z", "Ctrl+Z")
    assert view.token_items[named(main.desk.table, "Ila").id].pos().toTuple() == near(5, 6)


def test_a_drag_tells_its_length_and_escape_gives_it_up(keep):
    main, _, view = keep("place Tor 2,5")
    before = main.desk.table
    QTest.mousePress(view.viewport(), LEFT, PLAIN, view.position_of(Point(2, 5)))
    QTest.mouseMove(view.viewport(), view.position_of(Point(6.1, 5)))
    assert view.gesture.words == "20 feet · short"
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, view.position_of(Point(6.1, 5)))
    assert main.desk.table is before and view.token_items[named(before, "Tor").id].pos().toTuple() == (2, 5)


def test_a_click_on_a_token_aims_and_the_keys_move_it(keep):
    main, _, view = keep("place Tor,Ila,Ogre,Imp 2,5 2,8 10,5 15,5")
    click_at(view, (15, 5))
    click_at(view, (2, 8))
    assert (main.desk.target, main.desk.actor) == (named(main.desk.table, "Imp").id, named(main.desk.table, "Ila").id)
    view.setFocus()
    press("Shift+Right", "Shift+Up")
    assert at(main, "Ila") == (3, 7)
    click_at(view, (10, 5), RIGHT)
    choose("Take off the map")
    assert at(main, "Ogre") is None


def test_a_condition_takes_no_room_from_a_neighbour(keep):
    main, _, view = keep("place Tor 2,5")
    item = view.token_items[named(main.desk.table, "Tor").id]
    plain = item.pixmap().toImage()
    main.desk.campaign.run('condition Tor "Badly frightened"')
    marked = item.pixmap().toImage()
    assert marked != plain and marked.size() == plain.size() and "frightened" in item.toolTip()


def test_the_wheel_zooms_about_the_pointer_and_home_shows_it_all(keep):
    _, _, view = keep()
    fitted, there = view.pixels_a_square, QPointF(view.position_of(Point(22, 4)))
    wheel = QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(view.viewport(), QWheelEvent(there, there, *wheel))
    assert view.pixels_a_square > 2 * fitted and view.point_under(there) == near(22, 4)
    swipe = QPoint(90, 0), QPoint(90, 0), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.ScrollUpdate, False
    QApplication.sendEvent(view.viewport(), QWheelEvent(there, there, *swipe))
    assert view.point_under(there + QPointF(90, 0)) == near(22, 4)
    view.setFocus()
    press("Home")
    assert view.pixels_a_square == fitted


def test_a_pinned_encounter_is_arranged_and_started_where_it_waits(keep):
    main, _, view = keep("entry Rat level=1", "encounter Nest foe=Rat", "uncover 3,3")
    click_at(view, (25, 3), RIGHT)
    choose("Pin something here")
    click(popover(main).confirm)
    drag(view, view.tokens[-1].at, (27, 8))
    click_at(view, (25, 3))
    choose("Start Nest")
    assert at(main, "Rat") == near(27, 8) and named(main.desk.table, "Rat").hidden and main.desk.table.fight
    assert min(view.tokens) > 0


def test_a_hold_points_and_uncovers_nothing(keep, qtbot, monkeypatch):
    monkeypatch.setattr(gestures, "HOLD_MS", 10)
    main, stage, view = keep("uncover 25,5")
    click(stage.shown)
    QTest.mousePress(view.viewport(), LEFT, PLAIN, view.position_of(Point(6, 5)))
    qtbot.waitUntil(lambda: main.player_gateway.showing.pointed is not None)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, view.position_of(Point(6, 5)))
    assert main.player_gateway.showing.pointed.at == near(6, 5) and not is_open(main, 6, 5)
    from_menu(stage.shown, "Hide it")
    assert not main.desk.table.in_play.shown


def test_a_launch_with_no_map_in_play_loads_nothing_for_maps(campaign_file):
    script = (
        "import sys; from pathlib import Path; from PySide6.QtWidgets import QApplication\n"
        "from gmdesk.window.app import Shell\n"
        "app = QApplication([]); shell = Shell(); shell.start(Path(sys.argv[1])); app.processEvents()\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, campaign_file("cypher")], capture_output=True, text=True)
    loaded = {name for name in done.stdout.split() if re.match(r"(rules|gmdesk)\..*map|PIL$|pyclipper", name)}
    assert loaded - {"rules.views.seen_map"} == {"rules.core.maps", "gmdesk.window.features.maps"}, done.stderr
