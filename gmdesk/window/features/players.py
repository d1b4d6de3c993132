"""The Players menu. What stands behind it is loaded on first use."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from gmdesk.widgets.parts import button
from gmdesk.window.table_window import TableWindow

if TYPE_CHECKING:
    from gmdesk.window.player_display import PlayerDisplay


def install(window: TableWindow) -> None:
    @cache
    def display() -> "PlayerDisplay":
        from gmdesk.window.player_display import PlayerDisplay

        return PlayerDisplay(window)

    def declare(name: str, text: str, run: Callable[[], object], keys: str = "", checkable: bool = True) -> None:
        window.command(name, "Players", text, run, keys).setCheckable(checkable)

    declare("player-screen", "Player &screen", lambda: display().toggle(), "F5")
    declare("blank", "&Blank it", lambda: display().refresh(), "F6")
    declare("lock", "&Lock it", lambda: display().refresh(), "F7")
    declare("swap", "S&wap it with this window", lambda: display().swap(), "F8", checkable=False)
    declare("preview", "&Preview", lambda: display().refresh())
    declare("number-pad", "The &number pad is the players'", lambda: display().remember_pad())
    window.commands["number-pad"].setChecked(bool(window.settings.number("number-pad", 1)))
    declare("handout-picture", "Show a p&icture…", lambda: display().show_picture(), checkable=False)
    declare("handout-text", "Show a &text…", lambda: display().ask_for_text(), checkable=False)
    declare("handout-away", "T&ake the handout down", lambda: display().take_away(), checkable=False)
    command = window.commands["player-screen"]
    shown = button("Player screen", command.trigger)
    shown.setCheckable(True)
    command.toggled.connect(shown.setChecked)
    window.hint_keys(shown, command)
    window.header.insertWidget(3, shown)
