"""Rolls that the GM calls for, which wait on the players' cards."""

from rules.core.action import Action, Pc
from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.d4.checks import Check, able, can_act, reply_bonus
from rules.d4.records import STATS, Character, Stat
from rules.refusal import Refusal
from rules.shared import roster
from rules.shared.cards import CardKind, Reply
from rules.words import listed


class Call(Action, frozen=True, kw_only=True):
    """Call for a check from everyone who can act, or from who=NAME,NAME."""

    verb = "call"
    words = ("stat",)
    stat: Stat
    who: tuple[Pc, ...] = ()
    bonus: int = 0

    def apply(self, play: Play) -> None:
        called = [able(play.table, who) for who in self.who] or [*filter(can_act, play.table.present(Character))]
        if not called:
            raise Refusal("Nobody here can roll.")
        stat = self.stat.capitalize()
        for character in called:
            roster.require_present(character)
            play.leave(
                CallCard(who=character.id, prompt=f"{{who}} must roll {stat}.", stat=self.stat, bonus=self.bonus)
            )
        play.announce(f"The GM calls for {stat} from {listed(one.mention for one in called)}.")


class CallCard(CardKind, frozen=True, kw_only=True, tag="call"):
    stat: Stat
    bonus: int = 0

    keys = ("bonus",)
    rolls = True

    def applies(self, table: Table) -> bool:
        character = table.get(self.who, Character)
        return can_act(character) and not character.absent

    def caption(self, table: Table, reply: Reply) -> str:
        return f"Roll {self.stat.capitalize()}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert self.who
        Check(who=self.who, stat=self.stat, bonus=self.bonus + reply_bonus(reply)).apply(play)


def ask(form: Form, scene: Scene) -> Action:
    stat = form.word("stat", "Stat", STATS)
    form.new_row()
    bonus = form.number("bonus", "Bonus dice", 0, -9, 9)
    return Call(stat=stat, bonus=bonus, who=form.several(filter(can_act, scene.table.present(Character))))
