"""Helping another character, which is the helper's action in every game (D24, C9)."""

from rules.core.action import Action, Pc
from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Character, Table
from rules.refusal import Refusal
from rules.shared import roster, turns
from rules.words import mark


class HelpAnother(Action, frozen=True, kw_only=True):
    verb = "help"
    words = ("who", "other")
    who: Pc
    other: Pc

    def apply(self, play: Play) -> None:
        helper, other = play.table.get(self.who, Character), play.table.get(self.other, Character)
        if helper is other:
            raise Refusal(f"{helper.name} can only help someone else.")
        if other.state == "dead":
            raise Refusal(f"{other.name} is dead, and past help.")
        for character in (helper, other):
            roster.require_present(character)
        gain = self.aid(play)
        turns.mark_acted(play, self.who)
        play.announce(f"{helper.mention} {mark('helps', 'good')} {other.mention}.", gain)

    def caption(self, table: Table) -> str:
        return f"Help {table.get(self.other, Character).name}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def aid(self, play: Play) -> str:
        """Give the game's own benefit and say what it is, or refuse a helper who is not able."""
        raise NotImplementedError

    @classmethod
    def ask(cls, form: Form, scene: Scene) -> Action:
        helper = scene.actor_as(Character)
        others = [other for other in scene.table.present(Character) if other is not helper]
        if not others:
            raise Refusal("There is nobody else to help.")
        return cls(who=helper.id, other=form.someone("other", "Helps", others).id)
