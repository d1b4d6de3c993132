"""Undo and Redo: their commands, and their buttons in the header."""

from typing import Literal

from gmdesk.widgets.steady_button import SteadyButton
from gmdesk.widgets.text import caption
from gmdesk.window.table_window import TableWindow


def add_undo_and_redo(window: TableWindow) -> None:
    """Redo is there only while it has something to do. It comes first, so that Undo never moves."""
    _add(window, "redo", "↷", "Ctrl+Shift+Z; Ctrl+Y")
    _add(window, "undo", "↶", "Ctrl+Z")


def _add(window: TableWindow, how: Literal["undo", "redo"], arrow: str, keys: str) -> None:
    """Undo's button names its action, as far as there is room. Redo's leaves that to its tooltip."""
    campaign = window.desk.campaign
    travel = campaign.undo if how == "undo" else campaign.redo
    command = window.command(how, "Edit", how.capitalize(), lambda: window.desk.attempt(travel), keys)
    shown = SteadyButton(arrow, command.trigger, room_for=["↶ Undo end of fight"] if how == "undo" else [])
    shown.setObjectName(how)
    window.header.addWidget(shown)
    window.hint_keys(shown, command)

    def name_the_action() -> None:
        label = campaign.would(how)
        text = f"{how.capitalize()} {label or ''}".strip()
        command.setText(caption(text))
        command.setEnabled(bool(label))
        shown.setAccessibleName(text)
        shown.setEnabled(bool(label))
        if how == "undo":
            shown.set_label(f"{arrow} {text}")
        else:
            shown.setVisible(bool(label))

    window.desk.changed.connect(name_the_action)
    window.desk.typed.connect(name_the_action)
    window.desk.restyled.connect(name_the_action)
    name_the_action()
