import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.cli.report import report
from gmdesk.widgets.row_painter import RowPainter
from tests.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_row,
    fill,
    from_row,
    named,
    popover,
    press,
    settle,
    spot,
    write,
)


def test_a_refresh_steals_neither_the_selection_nor_the_typing(window):
    desk = window("d4", sample=True)
    click_row(desk.initiative.list, "Goblin 2")
    press("F")
    write("Ra")
    for line in ("next", "foe Bat", "remove Bryn", "damage Harran 4"):
        desk.desk.campaign.run(line)
    write("t")
    assert QApplication.focusWidget().text() == "Rat"
    assert [index.data() for index in desk.initiative.list.selectedIndexes()] == ["Goblin 2"]


def test_several_are_damaged_and_marked_as_one_step_each(window):
    desk = window("d4", sample=True)
    click_row(desk.initiative.list, "Goblin 1")
    click_row(desk.initiative.list, "Goblin 3", Qt.KeyboardModifier.ControlModifier)
    from_row(desk.initiative.list, "Goblin 3", "Damage or heal")
    click(popover(desk).confirm)
    press("M")
    write("soaked")
    press("Return")
    goblins = [one for one in report(desk.desk.campaign)["combatants"] if one["name"].startswith("Goblin")]
    assert [(one["hp"], one["conditions"]) for one in goblins] == [(1, ["soaked"]), (2, []), (1, ["soaked"])]
    press("Ctrl+Z", "Ctrl+Z")
    assert not desk.commands["undo"].isEnabled()


def test_the_roster_is_edited_in_place_and_by_keys(window):
    desk = window("cypher", sample=True)
    view = desk.initiative.list
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, spot(view, "Ila", "speed"))
    write("4")
    press("Return")
    click_row(view, "Ila")
    press("Alt+Up", "F2")
    fill(popover(desk).form, "xp", "3")
    press("Return")
    desk.commands["absent"].trigger()
    first = report(desk.desk.campaign)["combatants"][0]
    assert (first["name"], first["speed"], first["xp"], first["absent"]) == ("Ila", 4, 3, True)
    press("Del")
    assert view.rows.rowCount() == 6


def test_one_left_falling_is_offered_the_roll_on_the_roster(window):
    desk = window("d4", "pc Harran", "damage Harran 4")
    click(desk.cards.views[0].dismiss)
    QTest.mouseClick(desk.initiative.list.viewport(), LEFT, PLAIN, spot(desk.initiative.list, "Harran", "urgent"))
    assert [card.kind for card in desk.desk.table.cards] == ["zero_health"]


def row_of(view, name):
    return view.visualRect(view.index_of(named(view.desk.table, name).id))


def drop(source, name, view, point):
    """The offscreen platform runs no drags, so this sends the events that one would."""
    data = source.rows.mimeData([source.index_of(named(source.desk.table, name).id)])
    move = Qt.DropAction.MoveAction
    QApplication.sendEvent(view.viewport(), QDragEnterEvent(point, move, data, LEFT, PLAIN))
    QApplication.sendEvent(view.viewport(), QDropEvent(QPointF(point), move, data, LEFT, PLAIN))


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Older versions of Qt have no other constructor.
def test_dragging_reorders_and_leaves_the_marker(window):
    desk = window("d4", sample=True)
    view = desk.initiative.list
    drop(view, "Harran the Wise", view, row_of(view, "Cade").bottomLeft() + QPoint(40, -8))
    shown = report(desk.desk.campaign)
    assert (shown["order"][:3], shown["turn"]) == (["Bryn", "Cade", "Harran the Wise"], "Harran the Wise")
    drop(view, "Cade", view, row_of(view, "Bryn").topLeft() + QPoint(40, 4))
    assert report(desk.desk.campaign)["order"][:3] == ["Cade", "Bryn", "Harran the Wise"]


def test_the_models_stay_sound_as_rows_come_go_and_move(window, qtmodeltester):
    desk = window("d4", sample=True)
    view = desk.initiative.list
    qtmodeltester.check(view.rows)
    for line in ("foe Bat count=3", "pc Zed", "absent Cade", "remove Bryn", "end", *["undo"] * 5):
        desk.desk.campaign.run(line)
        assert view.rows.ids == [one.id for one in view.listed()]
        qtmodeltester.check(view.rows)


@pytest.mark.parametrize(("key", "name"), [("Return", "Imp"), ("Tab", "Imp"), ("Escape", "Goblin 2")])
def test_an_editor_outlasts_changes_to_the_list(window, key, name):
    desk = window("d4", sample=True)
    view, who = desk.initiative.list, named(desk.desk.table, "Goblin 2").id
    click_row(view, "Goblin 2")
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, spot(view, "Goblin 2"))
    write("Im")
    for line in ("remove Bryn", "foe Bat", 'damage "Goblin 2" 1'):
        desk.desk.campaign.run(line)
    write("p")
    press(key)
    assert (desk.desk.table.combatants[who].name, view.hasFocus()) == (name, True)


def test_tags_do_not_crowd_out_experience_and_cyphers(window, monkeypatch):
    desk = window("cypher", "pc Tor type=warrior", "xp 3", "condition Tor frightened", "condition Tor poisoned")
    drawn, draw = [], RowPainter.text

    def draw_and_note(painter, rect, text, *arguments, **options):
        drawn.append(text)
        return draw(painter, rect, text, *arguments, **options)

    monkeypatch.setattr(RowPainter, "text", draw_and_note)
    desk.initiative.list.grab()
    assert any(text.startswith("3 XP · cyphers 0/2") for text in drawn)


def test_a_right_click_selects_without_aiming_and_one_form_damages_and_heals(window):
    desk = window("d4", "pc Ann", "foe Troll hp=8", "foe Ogre hp=8")
    view = desk.initiative.list
    QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, PLAIN, spot(view, "Ogre"))
    assert desk.tray.roll_button.text() == "Ann attacks Troll"
    for keys, health in ((("D", "5", "Return"), 3), (("D", "2", "Ctrl+H"), 5), (("Ctrl+H", "1", "Return"), 6)):
        press(*keys)
        assert named(desk.desk.table, "Ogre").health == health
    press("D")
    click(button(popover(desk), "Heal"))
    assert named(desk.desk.table, "Ogre").health == 7


def test_a_row_follows_whoever_is_helping(window, monkeypatch):
    desk = window("cypher", "pc Tor type=warrior", "pc Ila type=adept", "help Ila Tor")
    painted = []
    monkeypatch.setattr(RowPainter, "tag", lambda self, rect, tag: painted.append(tag.text) or rect)
    desk.desk.campaign.run("set Ila name=Una")
    settle()
    assert set(painted) == {"helped by Una"}


def test_a_row_tells_of_standing_effects_when_pointed_at(window):
    desk = window("d4", "pc Ann", "standing Ann name=Tough armor=1")
    assert "Tough: +1 armor" in desk.initiative.list.rows.index(0).data(Qt.ItemDataRole.ToolTipRole)


def test_rows_fit_their_tags_again_when_the_list_is_made_narrower(window):
    labels = ("burning", "frightened", "entangled", "marked", "hindered")
    desk = window("d4", *(f"condition Bryn {label} rounds=3" for label in labels), sample=True)
    order, splitter = desk.initiative.list, desk.initiative.parentWidget()
    for width in (520, 280):
        splitter.moveSplitter(width, 1)
        settle()
        row, following = (order.visualRect(order.index_of(named(desk.desk.table, one).id)) for one in ("Bryn", "Cade"))
        assert following.top() == row.bottom() + 1
