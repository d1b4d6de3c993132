"""The loot page, and loot on the selected foe."""

from PySide6.QtWidgets import QWidget

from gmdesk.window.table_window import TableWindow
from rules.core.table import Foe
from rules.views import loot_forms


def install(window: TableWindow) -> None:
    desk = window.desk

    def page() -> QWidget:
        from gmdesk.pages.loot import LootPage

        return LootPage(desk)

    def place_loot() -> None:
        foe = desk.selected()[0]
        window.ask(
            f"{foe.name} · Loot", lambda form: loot_forms.foes_loot(form, desk.scene(), foe.id), "Save", width=34
        )

    def enable() -> None:
        chosen = desk.selected()
        command.setEnabled(len(chosen) == 1 and isinstance(chosen[0], Foe))

    window.page("loot", "Party", "L&oot", page, "U", cards=True)
    command = window.command("foe-loot", "Selection", "L&oot…", place_loot)
    desk.aimed.connect(enable)
    desk.changed.connect(enable)
    enable()
