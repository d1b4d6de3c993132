"""Changing the rules of a game from a file, in its editor (G10)."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.model.campaign import Change
from gmdesk.window.table_window import TableWindow

PAGE = "game-file"


def install(window: TableWindow) -> None:
    if not window.desk.table.game_file:
        return
    window.command(PAGE, "Edit", "Edit the &game…", partial(window.pages.turn, PAGE, partial(_editor, window)))
    window.desk.changed.connect(partial(_leave_stale_page, window))


def _leave_stale_page(window: TableWindow, change: Change) -> None:
    """A page is made for the rules that held when it was opened."""
    if change.before.game_file != window.desk.table.game_file:
        window.pages.leave()


def _editor(window: TableWindow) -> QWidget:
    from gmdesk.games.own import files
    from gmdesk.pages.game_editor.editor import GameEditor

    campaign = window.desk.campaign

    def change(text: str) -> None:
        if window.desk.attempt(lambda: campaign.do(files.change_to(text))):
            editor.forget_draft()

    def ask_first(text: str) -> None:
        if text == campaign.table.game_file:
            window.pages.leave()
        elif lost := files.losses(campaign, text):
            hint = 'To keep a number under a new name, give it was = "Old name".'
            editor.banner.say(" ".join([*lost, hint]), {"Change the rules anyway": partial(change, text)})
        else:
            change(text)

    kept_as = f"Rules of {campaign.title}"[:80]
    editor = GameEditor(campaign.table.game_file, kept_as, "Play by these rules", ask_first, window.pages.go_back)
    # A question about an earlier text must not be answered for this one.
    editor.field.textChanged.connect(editor.banner.hide)
    return editor
