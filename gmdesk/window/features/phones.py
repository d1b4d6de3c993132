"""Players > Phones. The server is loaded, and listens, only once the GM has asked."""

from functools import cache
from typing import TYPE_CHECKING

from gmdesk.window.table_window import TableWindow

if TYPE_CHECKING:
    from gmdesk.window.phones_window import PhonesWindow


def install(window: TableWindow) -> None:
    @cache
    def phones() -> "PhonesWindow":
        from gmdesk.window.phones_window import PhonesWindow

        return PhonesWindow(window)

    window.command("phones", "Players", "P&hones…", lambda: phones().invite())
