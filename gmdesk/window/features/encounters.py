"""The bestiary and prepared encounters."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.window.features import printing
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    def bestiary() -> QWidget:
        from gmdesk.pages.bestiary import Bestiary

        commands = (
            window.commands[name]
            for name in ("import", "import-folder", "import-campaign", "export-bestiary", "export-csv")
        )
        more = {command.text().replace("&", ""): command.trigger for command in commands}
        page = Bestiary(window.desk, more, partial(printing.turn_to, window, "encounter"))
        page.pasted.connect(window.commands["import-paste"].trigger)
        page.encounters.started.connect(window.pages.leave)
        return page

    window.page("bestiary", "Fight", "&Bestiary", bestiary, "B")
