"""Between fights."""

from gmdesk.window.table_window import TableWindow
from rules import table_forms


def install(window: TableWindow) -> None:
    def set_clock() -> None:
        window.ask("Set the clock", lambda form: table_forms.set_clock(form, window.desk.scene()))

    window.command("wait", "Party", "&Wait…", lambda: window.ask("Let time pass", table_forms.wait, "Wait"), "W")
    window.command("clock", "Party", "Set the c&lock…", set_clock)
