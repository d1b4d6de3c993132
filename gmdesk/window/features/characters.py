"""Adding characters, and opening their sheets."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.window.table_window import TableWindow
from rules.core.table import Character


def install(window: TableWindow) -> None:
    def builder() -> QWidget:
        from gmdesk.pages.builder import Builder

        back = window.commands[window.pages.name if window.pages.name == "sheets" else "table"]
        return Builder(window.desk, back.trigger)

    def sheets() -> QWidget:
        from gmdesk.pages.sheets import Sheets

        more = {"+ Character": "add-character", "Print…": "print-sheet", "Copy as text": "copy-as-text"}
        return Sheets(window.desk, {text: window.commands[name].trigger for text, name in more.items()})

    def open_one(who: int) -> None:
        window.commands["sheets" if isinstance(window.desk.table.combatants[who], Character) else "edit"].trigger()

    window.command(
        "add-character", "Party", "Add a &character…", partial(window.pages.turn, "builder", builder), "Ctrl+N"
    )
    window.page("sheets", "Party", "&Sheets", sheets, "S", cards=True)
    window.initiative.list.opened.connect(open_one)
    if warnings := window.desk.game.warnings:
        more = f"\nThe page for a new character lists all {len(warnings)}." if len(warnings) > 3 else ""
        window.banner.say("\n".join(warnings[:3]) + more)
