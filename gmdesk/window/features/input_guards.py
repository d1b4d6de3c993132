"""What hears clicks and keys before the window's widgets do."""

from gmdesk.widgets.double_click_guard import DoubleClickGuard
from gmdesk.widgets.held_enter_guard import HeldEnterGuard
from gmdesk.widgets.keyboards import DigitRow
from gmdesk.window.table_window import TableWindow


def install(window: TableWindow) -> None:
    for guard in (DoubleClickGuard(window), HeldEnterGuard(window), DigitRow(window, window.commands)):
        window.shown.connect(guard.watch)
        if window.isVisible():
            guard.watch()
