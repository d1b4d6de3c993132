"""The commands of the window and of a fight, and the menus that list everyone's."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMessageBox, QWidget

from gmdesk import __version__
from gmdesk.panels.stage import FOE
from gmdesk.widgets import theme
from gmdesk.widgets.parts import add_menu
from gmdesk.widgets.text import caption
from gmdesk.window.menu_bar import TEXT_SIZES, add_bar, fill
from gmdesk.window.open_dialog import ask_for_campaign
from gmdesk.window.page_stack import TABLE
from gmdesk.window.table_window import TableWindow
from gmdesk.window.undo_buttons import add_undo_and_redo
from rules.core.action import Action
from rules.shared import cards, fight

MOST_TRAY_PAGES = 9
ADDING = (("add-foe", "bestiary"), ("add-character",))


def install(window: TableWindow) -> None:
    window.page(TABLE, "View", "&Table", None, "")
    _file(window)
    _edit(window)
    _fight(window)
    _roll(window)
    _view(window)


def finish(window: TableWindow) -> None:
    """After every other feature has declared its commands."""
    window.command("quit", "File", "&Quit", window.close, "Ctrl+Q")
    window.command("keys", "Help", "&Keys", partial(_show_keys, window), "?")
    about = f"gmdesk {__version__}\nA desktop companion for a tabletop game master."
    window.command("about", "Help", "&About gmdesk", lambda: QMessageBox.about(window, "gmdesk", about))
    window.menus = add_bar(window, window.commands)
    fill(add_menu(window.initiative.add), ADDING, window.commands)
    kinds = [name for name in window.commands if name.removeprefix("tray-").isdecimal()]
    fill(add_menu(window.tray.kind), (kinds, ("call", "intrude")), window.commands)


def _show_keys(window: TableWindow) -> None:
    from gmdesk.window.keys import KeySheet

    KeySheet(window)


def _file(window: TableWindow) -> None:
    def open_file() -> None:
        if path := ask_for_campaign(window):
            window.chosen.emit(path)

    window.command("campaigns", "File", "&Campaigns…", window.left.emit, "Ctrl+W")
    window.command("open", "File", "&Open a file…", open_file, "Ctrl+O")


def _edit(window: TableWindow) -> None:
    def type_in_log(field: QWidget) -> None:
        field.show()
        window.go_to(field)

    add_undo_and_redo(window)
    window.command("command", "Edit", "Search, or type a &command", window.bar.line.setFocus, "Ctrl+K")
    window.command("search", "Edit", "&Search the log", partial(type_in_log, window.log.search), "Ctrl+F")
    window.command("note", "Edit", "Write a &note in the log", partial(type_in_log, window.log.note), "Ctrl+L")


def _fight(window: TableWindow) -> None:
    desk, panel = window.desk, window.initiative

    def doing(action: Action) -> Callable[[], object]:
        return lambda: desk.do(action, panel.notice)

    def add_foes() -> None:
        window.ask("Add foes or allies", desk.game.foe_form, "Add", width=27)

    def go_to_stat_block() -> None:
        window.stage.turn_to(FOE)
        window.stat_block.focus_first_move()

    def go_to_party() -> None:
        window.go_to(panel.list)
        panel.list.select_party()

    for shown, command in (
        (panel.start, window.command("start", "Fight", "&Start fight", doing(fight.Start()), "Ctrl+B")),
        (panel.next, window.command("next", "Fight", "&Next turn", doing(fight.Next()), "N")),
        (panel.end, window.command("end", "Fight", "&End fight", doing(fight.End()), "Ctrl+E")),
    ):
        window.hint_keys(shown, command)
    window.command("add-foe", "Fight", "Add &foes or allies…", add_foes, "F")
    window.command("go-to-order", "Fight", "Go to the &order", partial(window.go_to, panel.list), "O")
    window.command("go-to-party", "Fight", "Go to the &party", go_to_party, "P")
    window.command("go-to-stat-block", "Fight", "Go to the stat bloc&k", go_to_stat_block, "K")
    window.command("turn-stage", "Fight", "Turn the sta&ge", window.stage.turn, "V")


def _roll(window: TableWindow) -> None:
    desk, tray, stack = window.desk, window.tray, window.cards

    def answer_oldest(place: int) -> None:
        window.cards.answer_oldest(place)

    def open_page(place: int) -> None:
        tray.open(tray.modes[place])

    def name_pages() -> None:
        for command, mode in zip_longest(pages, tray.modes):
            command.setText(caption(mode.label) if mode else "")
            command.setVisible(mode is not None)

    # A change of rules can give a game from a file other pages.
    places = range(MOST_TRAY_PAGES if desk.table.game_file else len(tray.modes))
    pages = [window.command(f"tray-{at + 1}", "Roll", "", partial(open_page, at), f"Ctrl+{at + 1}") for at in places]
    name_pages()
    if desk.table.game_file:
        desk.changed.connect(name_pages)
    window.command("go-to-tray", "Roll", "Go to the &tray", tray.form.focus_first, "T")
    window.command("roll", "Roll", "&Roll\tEnter", tray.roll)
    options_command = window.command("tray-options", "Roll", "Show or hide the &options", tray.toggle_options, "Ctrl+0")
    window.hint_keys(tray.options, options_command)
    window.hint_keys(
        tray.advice.button, window.command("accept", "Roll", "Say &yes to the tray", tray.advice.accept, "Y")
    )
    for place in range(1, 10):
        answer = partial(answer_oldest, place - 1)
        window.command(f"answer-{place}", "Roll", f"Card option {place}", answer, f"Alt+{place}", anywhere=True)
    window.command(
        "card-dice", "Roll", "Type real &dice for a card", lambda: window.cards.focus_faces(), "Alt+0", anywhere=True
    )
    window.hint_keys(
        stack.roll_all,
        window.command("roll-all", "Roll", "Roll a&ll cards", lambda: window.cards.roll_as_shown(), "A", anywhere=True),
    )
    window.command(
        "dismiss", "Roll", "Dis&miss the first card", lambda: desk.do(cards.Dismiss()), "Alt+X", anywhere=True
    )


def _view(window: TableWindow) -> None:
    settings = window.settings
    themes = {name: "The system's theme" if name == "system" else f"{name.capitalize()} theme" for name in theme.THEMES}
    _one_of(window, "theme", themes)
    _one_of(window, "text", {str(size): f"Text at {size}%" for size in TEXT_SIZES})

    def remember_tumble() -> None:
        window.desk.tumble = tumble.isChecked()
        settings.setValue("tumble", int(tumble.isChecked()))

    tumble = window.command("tumble", "View", "Tumbling &dice", remember_tumble)
    tumble.setCheckable(True)
    tumble.setChecked(bool(settings.number("tumble", 1)))
    window.desk.tumble = tumble.isChecked()


def _one_of(window: TableWindow, setting: str, choices: dict[str, str]) -> None:
    def choose(value: str) -> None:
        window.settings.setValue(setting, value)
        window.restyle_wanted.emit()

    group = QActionGroup(window)
    for value, text in choices.items():
        command = window.command(f"{setting}-{value}", "View", text, partial(choose, value))
        command.setCheckable(True)
        command.setChecked(window.settings.choice(setting, choices, next(iter(choices))) == value)
        group.addAction(command)
