"""Applying an action, and tidying the table after it."""

from rules import cards, fight, turns
from rules.action import Action, check_growth
from rules.dice.faces import Dice
from rules.game import Game
from rules.play import Play
from rules.table import Table


def apply(game: Game, table: Table, action: Action, dice: Dice) -> Play:
    """The finished play, whose `table` and `lines` are the result. Raises Refusal."""
    action.check_limits()
    play = apply_checked(game, table, action, dice)
    for who, after in play.table.combatants.items():
        before = table.combatants.get(who, after)
        if before is not after:
            check_growth(before, after)
    return play


def apply_checked(game: Game, table: Table, action: Action, dice: Dice) -> Play:
    """For an action whose values have passed already, as when a preview runs it again."""
    play = Play(game, table, dice)
    action.apply(play)
    dice.finish()
    settle(play)
    return play


def settle(play: Play) -> None:
    """What follows from any change, whichever action made it."""
    play.game.settle(play)
    if play.table.cards:
        cards.withdraw_stale(play)
    if play.table.fight:
        fight.begin_when_ready(play)
        turns.sync_players(play)
