"""What is added to the table window, in the order that the menus show it."""

from collections.abc import Callable

from gmdesk.window import combatant_menu, menus
from gmdesk.window.table_window import TableWindow

FEATURES: tuple[Callable[[TableWindow], None], ...] = (
    menus.install,
    combatant_menu.install,
    menus.finish,
)
