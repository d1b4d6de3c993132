"""A button that draws from a random table for a card or a form."""

from typing import Any

from PySide6.QtWidgets import QPushButton, QToolTip

from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Notice, button
from gmdesk.widgets.text import tip


def draw_button(desk: Desk, table: str, form: FormView[Any], notice: Notice) -> QPushButton:
    """The draw is secret, and goes into the log. If the form has a field for text, it is put there to be edited."""

    def draw() -> None:
        from rules.campaign.notebook.drawing import Draw

        if desk.do(Draw(table=table), notice) and (field := form.control("text")):
            form.pick("text", desk.table.drawn_for_players)
            # The field may be too short for it, and making room would move the buttons.
            QToolTip.showText(field.mapToGlobal(field.rect().center()), tip(desk.table.drawn_for_players), field)

    return button("Draw one", draw, hint=f"From the table {table}, which the notebook can edit")
