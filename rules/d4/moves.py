"""A foe's move, and help (D15, D24)."""

from rules.core.action import Action, Enemy, Fighter
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Combatant, Table
from rules.d4.checks import Check, able
from rules.d4.health import Damage
from rules.d4.records import Character, Stat
from rules.refusal import Refusal
from rules.shared import foes, turns
from rules.shared.helping import HelpAnother


class FoeActs(Action, frozen=True, kw_only=True):
    """A foe makes a move, which reveals it. The move may deal damage= to someone, or have them roll a stat=."""

    verb = "act"
    words = ("foe", "move")
    prose = True
    is_a_reaction = True

    foe: Enemy
    move: str = ""
    on: Fighter | None = None
    damage: int | None = None
    stat: Stat | None = None
    bonus: int = 0

    def apply(self, play: Play) -> None:
        if self.on is None and (self.damage is not None or self.stat):
            raise Refusal("Say whom the move is on, as on=NAME.")
        foe = foes.engage(play, self.foe)
        turns.mark_acted(play, self.foe)
        if self.on and play.table.get(self.on, Combatant).side != "pc":
            foes.engage_ally(play, self.on)
        victim = f" on {play.table.combatants[self.on].mention}" if self.on else ""
        text = f"{foe.mention} makes a move{victim}."
        # Its words are from the stat block, and may hold figures.
        play.announce(text, self.move.strip(), public=Wording(text))
        if self.on and self.stat:
            Check(who=self.on, stat=self.stat, bonus=self.bonus).roll(play, against=foe)
        if self.on and self.damage is not None:
            Damage(who=(self.on,), amount=self.damage).apply(play)

    def caption(self, table: Table) -> str:
        if self.on is None:
            return f"Make {table.get(self.foe, Combatant).name}’s move"
        victim = table.get(self.on, Combatant).name
        return f"Roll {victim}’s {self.stat.capitalize()}" if self.stat else f"Deal {self.damage or 0} to {victim}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.foe

    @property
    def label(self) -> str:
        return "foe's move"


class Help(HelpAnother, frozen=True):
    """A character spends their action to give another +1 forward."""

    def aid(self, play: Play) -> str:
        able(play.table, self.who)
        other = play.table.get(self.other, Character)
        play.put(other, next_roll=other.next_roll + 1)
        return "+1 forward"
