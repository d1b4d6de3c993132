"""Printing from the window."""

from PySide6.QtWidgets import QApplication

from gmdesk.games.registry import plugin_of
from gmdesk.window.table_window import TableWindow
from rules.core.table import Character


def install(window: TableWindow) -> None:
    desk = window.desk

    def copy() -> None:
        from gmdesk.printing import blocks, documents

        character = desk.scene().actor_as(Character)
        summary = documents.summary(desk.campaign, plugin_of(desk.game).paper(), character)
        QApplication.clipboard().setText(blocks.as_text(summary))
        window.banner.say(f"The summary of {character.name} is copied, and ready to paste.")

    def print_what_is_open() -> None:
        from gmdesk.pages.notebook.page import Notebook

        if isinstance(notebook := window.pages.page, Notebook) and (page := notebook.open_page):
            turn_to(window, "notebook", page.id)
        else:
            turn_to(window, "summary")

    window.command("print", "File", "&Print…", print_what_is_open, "Ctrl+P")
    window.command("print-sheet", "Party", "&Print this character…", lambda: turn_to(window, "summary", desk.character))
    window.command("copy-as-text", "Party", "Copy this character as &text", lambda: desk.attempt(copy))


def turn_to(window: TableWindow, kind: str, which: int | None = None) -> None:
    from gmdesk.pages.print_preview import PrintPreview
    from gmdesk.printing.output import PAPERS

    def make() -> PrintPreview:
        page = PrintPreview(window.desk, kind, which, window.settings.choice("paper", PAPERS, ""))
        page.options.changed.connect(lambda: window.settings.setValue("paper", page.paper))
        return page

    window.pages.turn("print", make, anew=True)
