"""Applying an action, and tidying the table after it."""

from itertools import count

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.limits import check_growth
from rules.core.play import GameRules, Play
from rules.core.table import Combatant, Table
from rules.dice.faces import Dice
from rules.shared import cards, fight, renames, turns


def apply(game: GameRules, table: Table, action: Action, dice: Dice) -> Play:
    """The finished play, whose `table` and `lines` are the result. Raises Refusal."""
    # Not at the top, as a launch only tries actions out.
    from rules.shared import headline, own_news

    play = try_out(game, table, action, dice)
    _give_public_ids(play)
    _keep_withdrawn(play)
    if action.makes_headline:
        headline.update(play)
    own_news.update(play)
    return play


def try_out(game: GameRules, table: Table, action: Action, dice: Dice) -> Play:
    """All of `apply` but telling the players, which refuses nothing and writes no line. A preview needs no more."""
    action.check_limits()
    play = Play(game, table, dice)
    action.apply(play)
    dice.finish()
    if play.amounts and play.lines:
        play.amend_last_line(amounts=(*play.lines[-1].amounts, *play.amounts))
    settle(play)
    turns.update_turn_state(play, action.spends_turn_of)
    for who, after in play.table.combatants.items():
        before = table.combatants.get(who, after)
        if before is not after:
            check_growth(before, after)
    if (play.table.pages or play.table.random_tables) and (renamed := renames.between(table, play.table)):
        from rules.shared import relinking

        relinking.follow(play, renamed)
    return play


def _give_public_ids(play: Play) -> None:
    """To whatever players now see for the first time."""
    free = count(play.table.next_public_id)
    for combatant in play.table.every(Combatant):
        if not (combatant.public_id or combatant.hidden):
            play.put(combatant, public_id=next(free))
    numbered = []
    for card in play.table.cards:
        is_new = card.subject is not None and not card.public_id
        numbered.append(replace(card, public_id=next(free)) if is_new else card)
    play.change(cards=tuple(numbered), next_public_id=next(free))


def _keep_withdrawn(play: Play) -> None:
    """Removing something hidden must not give players back the lines that went with it."""
    before, table = play.before, play.table
    clocks = {clock.id for clock in table.progress}
    gone = [clock.id for clock in before.progress if clock.hidden and clock.id not in clocks]
    gone += [who for who, one in before.combatants.items() if one.hidden and who not in table.combatants]
    if gone:
        play.change(withdrawn=(*table.withdrawn, *gone))


def settle(play: Play) -> None:
    """What follows from any change, whichever action made it."""
    play.game.settle(play)
    if play.table.cards:
        cards.withdraw_stale(play)
    if play.table.fight:
        fight.begin_when_ready(play)
        turns.sync_players(play)
