"""The player screen, by taps and the number pad."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gmdesk.window.player_display import PlayerDisplay
from tests.driving import LEFT, PLAIN, click, named, pick, popover, press, settle, write


def opened(desk):
    press("F5")
    desk.activateWindow()
    settle()
    return desk.findChild(PlayerDisplay).screen


def tap(screen, *texts):
    for text in texts:
        settle()
        click(
            next(
                pad
                for pad in screen.board.pads
                if pad.isVisible() and pad.key.press and pad.key.text.strip().startswith(text)
            )
        )


def own_dice(screen, *faces):
    tap(screen, "My own dice")
    for face in faces:
        click(next(pad for pad in screen.board.pads if pad.isVisible() and pad.key.text.strip() == str(face)))


def touch(strip, name):
    box = next(box for one, box in strip.tiles() if one.name == name)
    QTest.mouseClick(strip, LEFT, PLAIN, (box.center() * strip.scale).toPoint())


def words(screen):
    parts = [screen, *screen.findChildren(QWidget)]
    ways = ("windowTitle", "text", "toolTip", "accessibleName", "accessibleDescription")
    return " ".join(getattr(part, way)() for part in parts for way in ways if hasattr(part, way))


def test_a_d4_round(window):
    desk = window("d4", sample=True)
    screen, table = opened(desk), lambda: desk.desk.table
    desk.desk.campaign.random.random = lambda: 0.99
    touch(screen.order, "Goblin 2")
    tap(screen, "Attack Goblin 2")
    assert named(table(), "Goblin 2").state == "defeated"
    press("N")
    own_dice(screen, 2, 1)
    tap(screen, "Worse position")
    assert named(table(), "Bryn").next_roll == -1
    for faces in ((3, 1), (4, 4)):
        press("N")
        own_dice(screen, *faces)
    assert named(table(), "Mill Troll").health == 5
    press("N", "R")
    pick(popover(desk).form, "stat", "Agile")
    click(popover(desk).confirm)
    for _ in range(4):
        tap(screen, "Roll")
    press("N", "N", "N")
    assert (table().cards, screen.view.round, screen.view.name_of(screen.view.turn)) == ((), 2, "Harran the Wise")


def test_a_cypher_round(window):
    party = ("pc Tor type=warrior weapons=Maul:heavy", "pc Ila type=adept", "foe Ogre level=4 health=20", "start")
    desk = window("cypher", *party)
    screen, table = opened(desk), lambda: desk.desk.table
    own_dice(screen, 15)
    own_dice(screen, 3)
    assert [screen.view.name_of(who) for who in screen.view.order] == ["Tor", "Ogre", "Ila"]
    click(next(pad for pad in screen.board.pads if pad.key.name == "effort=3"))
    assert "2 Might" in screen.controls.screen.stakes and "%" not in screen.controls.screen.stakes
    own_dice(screen, 19)
    tap(screen, "+3")
    assert (named(table(), "Ogre").health, named(table(), "Tor").might) == (11, 10)
    press("N")
    touch(screen.party, "Ila")
    own_dice(screen, 2)
    press("N")
    tap(screen, "Something else", "Recover")
    own_dice(screen, 3)
    press("N")
    assert (named(table(), "Ila").might, screen.view.round) == (8, 2)
    press("Ctrl+Z", "Ctrl+Z")
    assert named(table(), "Ila").might == 5


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_no_secret_reaches_the_window(window, game):
    foe, pc, strength = (
        ("Mill", "Bryn", "hp=7717") if game == "d4" else ("Ogre", "Tor", "level=3 health=7717 damage=7717")
    )
    secrets = [
        *(
            f"foe MARKER {strength} hidden=yes",
            f"foe Ox {strength}",
            f"set {foe} text=MARKER tags=MARKER",
            "log MARKER",
        ),
        *(line for who in (foe, pc) for line in (f"note {who} MARKER", f"condition {who} MARKER hidden=yes")),
        *("roll 7717+d4 secret=yes", "log MARKER public=yes", "undo", "damage MARKER 1", "entry MARKER2"),
        *(
            ["set Mill moves=MARKER"]
            if game == "d4"
            else ["item Tor MARKER kind=cypher unidentified=yes", "call might 7717"]
        ),
    ]
    desk = window(game, *secrets, sample=True)
    screen = opened(desk)
    shown = words(screen)
    for name in [one.name for one in screen.view.party]:
        touch(screen.party, name)
        shown += words(screen)
        if screen.controls.screen.card is not None:
            own_dice(screen, 9)
            touch(screen.party, name)
        for page in screen.view.pages:
            tap(screen, "Something else", page.label)
            shown += words(screen)
            for field in [field for field in screen.controls.screen.fields if field.kind == "menu"]:
                shown += " ".join(choice.label + choice.hint for choice in field.choices)
    assert "Ox" in shown and "marker" not in shown.lower() and "7717" not in shown


def test_the_number_pad_rolls_while_the_gm_types(window):
    desk = window("d4", sample=True)
    opened(desk)
    press("Ctrl+K")
    write("note Br")
    for key in (Qt.Key.Key_4, Qt.Key.Key_Enter):
        QTest.keyClick(desk.windowHandle(), key, Qt.KeyboardModifier.KeypadModifier)
    write("yn")
    assert (named(desk.desk.table, "Mill Troll").health, desk.bar.line.text()) == (6, "note Bryn")


def test_lock_blank_handout_and_swap(window):
    desk = window("d4", sample=True)
    screen = opened(desk)
    press("F7")
    assert screen.board.isHidden() and screen.party.isVisible()
    press("F7", "F6")
    assert not screen.party.isVisible() and "Bryn" not in words(screen)
    press("F6")
    desk.commands["handout-text"].trigger()
    write("<b>Turn back")
    press("Return")
    assert "<b>Turn back" in words(screen)
    press("F8")
    settle()
    swapped = desk.findChild(PlayerDisplay).swapped
    assert swapped.isVisible() and not desk.isVisible()
    QTest.keyClick(swapped, Qt.Key.Key_F8)
    assert desk.isVisible()
