"""The bestiary and prepared encounters."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.widgets.parts import button
from gmdesk.window import printing
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def bestiary() -> QWidget:
        from gmdesk.pages.bestiary import Bestiary

        names = {"Import…": "import", "From a campaign…": "import-campaign", "Export…": "export-bestiary"}
        more = {text: window.commands[name].trigger for text, name in names.items()}
        page = Bestiary(window.desk, more, partial(printing.turn_to, window, "encounter"))
        page.encounters.started.connect(window.pages.leave)
        return page

    window.menus["Fight"].addSeparator()
    window.page("bestiary", "Fight", "&Bestiary", bestiary, "B")
    row, command = window.initiative.foe_form, window.commands["bestiary"]
    row.trailing = [*row.trailing, button("Bestiary…", command.trigger)]
    row.refresh()
