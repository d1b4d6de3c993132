"""The house rules."""

from gmdesk.window.table_window import TableWindow
from rules import table_forms


def install(window: TableWindow) -> None:
    def ask() -> None:
        window.ask("House rules", lambda form: table_forms.house_rules(form, window.desk.scene()), width=56)

    window.command("house-rules", "Edit", "&House rules…", ask)
