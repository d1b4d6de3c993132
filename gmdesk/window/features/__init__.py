"""What is added to the table window, in the order that the menus show it."""

from collections.abc import Callable

from gmdesk.window.features import (
    calls,
    combatant_menu,
    foe_pictures,
    forecast,
    import_export,
    input_guards,
    library,
    log_lines,
    maps,
    menus,
    notebook,
    own_game,
    party,
    phones,
    players,
    printing,
    safety,
    search,
)
from gmdesk.window.table_window import TableWindow

FEATURES: tuple[Callable[[TableWindow], None], ...] = (
    input_guards.install,
    menus.install,
    safety.install,
    combatant_menu.install,
    foe_pictures.install,
    log_lines.install,
    party.install,
    notebook.install,
    maps.install,
    library.install,
    own_game.install,
    forecast.install,
    import_export.install,
    printing.install,
    players.install,
    phones.install,
    calls.install,
    search.install,
    menus.finish,
)
