"""Calling on the players for a roll, and intruding on one of them."""

from functools import partial

from gmdesk.games.registry import plugin_of
from gmdesk.panels.draw_button import draw_button
from gmdesk.panels.popover import Popover
from gmdesk.window.table_window import TableWindow
from rules.core.notebook import COMPLICATIONS
from rules.core.table import Foe


def install(window: TableWindow) -> None:
    if window.desk.game.call_form:
        window.command("call", "Roll", "&Call for a roll…", partial(_call, window), "R", anywhere=True)
    if plugin_of(window.desk.game).gm_forms().intrude:
        window.command("intrude", "Roll", "Intr&ude…", partial(_intrude, window), "I", anywhere=True)


def _call(window: TableWindow) -> None:
    desk, ask = window.desk, window.desk.game.call_form
    if not ask:
        return
    popover = window.ask("Call for a roll", lambda form: ask(form, desk.scene()), "Call", window.stage, 34)
    if window.tray.mode.on_foes_turn and desk.target and not desk.lost_target:
        popover.form.picks |= {"against": str(desk.target), **window.tray.move_picks()}
        popover.form.refresh()
    popover.done.connect(partial(_keep_attack, window, popover))


def _keep_attack(window: TableWindow, popover: Popover) -> None:
    """The tray takes the attack that was called for, so that the next call starts from it too."""
    desk, picks = window.desk, popover.form.picks
    foe = desk.table.combatants.get(int(picks.get("against") or desk.target or 0))
    if isinstance(foe, Foe) and not foe.out:
        for move in desk.game.foe_moves(desk.table, foe):
            if move.picks and move.picks.items() <= picks.items():
                window.tray.set_up(foe.id, move)


def _intrude(window: TableWindow) -> None:
    desk, ask = window.desk, plugin_of(window.desk.game).gm_forms().intrude
    if ask:
        popover = window.ask("Intrude", lambda form: ask(form, desk.scene()), "Intrude", window.stage, 34)
        popover.form.trailing = [draw_button(desk, COMPLICATIONS, popover.form, popover.notice)]
        popover.form.refresh()
