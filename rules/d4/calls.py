"""Rolls that the GM calls for, which wait on the players' cards."""

from typing import cast

from rules import roster
from rules.action import Action, Pc
from rules.cards import CardKind, Reply
from rules.d4.checks import Check, able, can_act, reply_bonus
from rules.d4.records import STATS, Character, Stat
from rules.forms import Form, Scene
from rules.play import Play
from rules.refusal import Refusal
from rules.table import Card, Option, Table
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
            prompt, amounts = f"{{who}} must roll {stat}.", {"bonus": self.bonus}
            play.leave(Card(kind="call", who=character.id, prompt=prompt, amounts=amounts, facts={"stat": self.stat}))
        play.announce(f"The GM calls for {stat} from {listed(one.mention for one in called)}.")


class CallCard(CardKind):
    keys = ("bonus",)
    rolls = True

    def applies(self, table: Table, card: Card) -> bool:
        character = table.get(card.who, Character)
        return can_act(character) and not character.absent

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        assert card.who
        bonus = card.amounts["bonus"] + reply_bonus(reply)
        Check(who=card.who, stat=cast(Stat, card.facts["stat"]), bonus=bonus).apply(play)


def ask(form: Form, scene: Scene) -> Action:
    stat = form.word("stat", "Stat", STATS)
    form.new_row()
    bonus = form.number("bonus", "Bonus dice", 0, -9, 9)
    return Call(stat=stat, bonus=bonus, who=form.several(filter(can_act, scene.table.present(Character))))
