"""Help that is given ahead of the roll (C9)."""

from rules.core.action import Action, Pc
from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Table
from rules.cypher.character import health
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.shared import roster, turns
from rules.words import mark


def able_helpers(table: Table, character: Character) -> list[Character]:
    return [one for one in table.present(Character) if one.id != character.id and one.state != "debilitated"]


def promised(table: Table, character: Character) -> Character | None:
    """Whoever has spent an action on this character's next roll, and can still help."""
    if character.helped_by is None:
        return None
    return next((one for one in able_helpers(table, character) if one.id == character.helped_by), None)


def lapse(play: Play) -> None:
    for character in play.table.every(Character):
        if character.helped_by:
            play.put(character, helped_by=None)


class Help(Action, frozen=True, kw_only=True):
    """A character spends their action to help with another's next roll."""

    verb = "help"
    words = ("who", "other")
    who: Pc
    other: Pc

    def apply(self, play: Play) -> None:
        helper, other = health.able(play.table, self.who), play.table.get(self.other, Character)
        if helper is other:
            raise Refusal(f"{helper.name} can only help someone else.")
        if other.state == "dead":
            raise Refusal(f"{other.name} is dead, and past help.")
        for character in (helper, other):
            roster.require_present(character)
        if first := promised(play.table, other):
            raise Refusal(f"{first.name} is already helping {other.name}.")
        play.put(other, helped_by=helper.id)
        turns.mark_acted(play, self.who)
        play.announce(f"{helper.mention} {mark('helps', 'good')} {other.mention}.", "on the next roll")


def ask(form: Form, scene: Scene) -> Action:
    helper = scene.actor_as(Character)
    others = [other for other in scene.table.present(Character) if other is not helper]
    if not others:
        raise Refusal("There is nobody else to help.")
    return Help(who=helper.id, other=form.someone("other", "Helps", others).id)
