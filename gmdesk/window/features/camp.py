"""Between fights: the camp, the clock and the journal."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.window.features import notebook, printing
from gmdesk.window.table_window import TableWindow
from rules.views import table_forms


def install(window: TableWindow) -> None:
    def camp() -> QWidget:
        from gmdesk.pages.camp import Camp

        return Camp(window.desk)

    def journal() -> QWidget:
        from gmdesk.pages.journal import Journal

        return Journal(window.desk, partial(printing.turn_to, window, "journal"), partial(notebook.write_on, window))

    def set_clock() -> None:
        window.ask("Set the clock", lambda form: table_forms.set_clock(form, window.desk.scene()))

    window.page("camp", "Party", "Ca&mp", camp, "C", cards=True)
    window.page("journal", "Party", "&Journal", journal, "J")
    window.command("wait", "Party", "&Wait…", lambda: window.ask("Let time pass", table_forms.wait, "Wait"), "W")
    window.command("clock", "Party", "Set the c&lock…", set_clock)
