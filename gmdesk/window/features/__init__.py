"""What is added to the table window, in the order that the menus show it."""

from collections.abc import Callable

from gmdesk.window.features import (
    calls,
    camp,
    characters,
    combatant_menu,
    encounters,
    foe_pictures,
    forecast,
    house_rules,
    importing,
    library,
    log_lines,
    loot,
    menus,
    notebook,
    phones,
    players,
    printing,
    safety,
)
from gmdesk.window.table_window import TableWindow

FEATURES: tuple[Callable[[TableWindow], None], ...] = (
    menus.install,
    safety.install,
    combatant_menu.install,
    foe_pictures.install,
    log_lines.install,
    characters.install,
    loot.install,
    camp.install,
    notebook.install,
    encounters.install,
    library.install,
    house_rules.install,
    forecast.install,
    importing.install,
    notebook.install_files,
    printing.install,
    players.install,
    phones.install,
    calls.install,
    menus.finish,
)
