"""How much is in view, and that nothing has been lost for it."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from gmdesk.window.features import combatant_menu
from tests.driving import click, click_row, settle

CONTROLS = (QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit, QPlainTextEdit)
FIGHT = (
    *("pc Tor type=warrior weapons=Maul:heavy abilities=bash,combat-prowess", "pc Ila type=adept", "xp 2"),
    *("foe Ogre level=4", "arm Ogre Rock damage=5 ranged=yes", "arm Ogre Club damage=4", "foe Wolf level=2 count=2"),
    *('page Ford text="The river is high." pinned=yes', "progress Tide of=4"),
    *("start", "rollall dice=16,14", "attack Tor Ogre dice=2"),
)
RELEASED_KEYS = """
    Ctrl+W Ctrl+O Ctrl+Z Ctrl+Shift+Z Ctrl+Y Ctrl+K Ctrl+F Ctrl+L Ctrl+B N Ctrl+E F O P K T Ctrl+0 Y A Alt+X Alt+0
    Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+5 Ctrl+6 Alt+1 Alt+2 Alt+3 Alt+4 Alt+5 Alt+6 Alt+7 Alt+8 Alt+9 Ctrl+Shift+S
    F2 D Ctrl+H M G Alt+Up Alt+Down Z Alt+Left Alt+Right L X H Del Ctrl+Backspace E Ctrl+N S U C J W Ctrl+M
    Ctrl+Shift+F Ctrl+Shift+N Ctrl+G Ctrl+D B Ctrl+Shift+L F1 Ctrl+T Ctrl+I Ctrl+P F5 F6 F7 F8 R I Ctrl+Q ?
"""


def in_view(window):
    """A number field's own line of text is no further control."""
    found = [one for one in window.centralWidget().findChildren(QWidget) if isinstance(one, CONTROLS)]
    return [one for one in found if one.isVisible() and not isinstance(one.parent(), CONTROLS)]


def entries(menu):
    listed = [one for one in menu.actions() if not one.isSeparator()]
    return [*listed, *(inner for one in listed if one.menu() for inner in entries(one.menu()))]


def test_a_cypher_fight_with_a_scene_and_a_clock_shows_at_most_32_controls(window):
    """With a reroll on offer, and the three dots of a selected row, which are painted and so counted by hand."""
    main = window("cypher", *FIGHT)
    click_row(main.initiative.list, "Ogre")
    assert main.tray.offer.isVisible()
    for view in ("foe", "scene"):
        click(main.stage.tabs[view])
        shown = in_view(main)
        assert len(shown) + 1 <= 32, [one.accessibleName() or one.text() for one in shown]
    main.desk.campaign.run("next")
    main.desk.campaign.run("next")
    assert main.tray.mode.id == "defend" and len(in_view(main)) + 1 <= 32


def test_there_are_at_most_five_tabs_and_six_menus_of_70_items(window):
    main = window("cypher", *FIGHT)
    assert len(main.pages.tabs.buttons) <= 5
    assert len(main.menuBar().actions()) <= 6
    assert sum(len(entries(menu)) for menu in main.menus.values()) <= 70


def test_every_released_key_still_has_its_command(window):
    main = window("cypher")
    keys = {key for command in main.actions() for key in command.shortcuts()}
    assert [key for key in RELEASED_KEYS.split() if QKeySequence(key) not in keys] == []


def test_whatever_can_be_done_to_the_selection_is_in_its_menu(window):
    main = window("cypher")
    listed = {name for group in combatant_menu.MENU for name in group}
    others = {name for name, one in main.commands.items() if one.property("topic") == "Selection"} - listed
    # Healing shares the form for damage, and a step to the next zone is a drag.
    assert others == {"heal", "go-left", "go-right"}


def test_large_text_keeps_the_window_as_large_as_it_needs_and_the_screen_allows(window):
    main = window("d4", sample=True)
    usual = main.minimumSizeHint()
    main.commands["text-200"].trigger()
    main.resize(1, 1)
    settle()
    least, room = main.panels.minimumSize(), main.screen().availableSize()
    assert 640 < least.width() < room.width() and usual.height() + 150 < main.height() <= room.height()
