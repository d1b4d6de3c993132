"""The house rules and the reference."""

from PySide6.QtWidgets import QWidget

from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def rulebook() -> QWidget:
        from gmdesk.pages.rulebook import Rulebook

        return Rulebook(window.desk)

    window.page("rules", "Help", "&Rules", rulebook, "F1")
    window.command("house-rules", "Edit", "&House rules", window.commands["rules"].trigger)
