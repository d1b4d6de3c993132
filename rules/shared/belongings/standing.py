"""Standing effects: what the GM says that a character, an ability or an item adds to armor, recoveries or rolls."""

from typing import ClassVar

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.effects import Standing
from rules.core.play import Play
from rules.core.table import Character, Combatant, Item
from rules.refusal import Refusal, within
from rules.shared import conditions, names
from rules.shared.belongings import ability_uses, holders, items
from rules.shared.belongings.holders import Holder
from rules.words import dotted, folded, mark, one_of, signed, spaced

MOST = 30
MOST_OF_ITS_OWN = 50
FIGURES = ("armor", "recovery", "damage", "bonus")
UNNAMED = "standing effect"


def in_force(character: Character) -> list[tuple[str, Standing]]:
    """Each with the name of its source. An item's counts once it is identified, and while it is worn and whole."""
    found = [(one.name, one) for one in character.standing]
    for ability in ability_uses.abilities_of(character):
        if (one := getattr(ability, "standing", None)) and not one.while_active:
            found.append((ability.name, one))
    for item in character.items:
        if item.standing and item.in_use and not (item.standing.while_active or item.unidentified):
            found.append((item.name, item.standing))
    if character.conditions:
        found += [(one.source, one.standing) for one in conditions.counting(character) if one.standing]
    return found


def adding_to(character: Character, figure: str) -> list[tuple[int, str]]:
    """The terms that a sum gains, such as its armor's."""
    return [(amount, source) for source, one in in_force(character) if (amount := getattr(one, figure))]


def in_words(standing: Standing | None) -> str:
    if not standing:
        return ""
    figures = dotted(
        f"{signed(standing.armor)} armor" if standing.armor else "",
        f"{signed(standing.recovery)} on recoveries" if standing.recovery else "",
        f"{signed(standing.damage)} damage" if standing.damage else "",
        f"{signed(standing.bonus)} on {spaced(standing.on) or 'all'} rolls" if standing.bonus else "",
    )
    return f"{figures} while active" if standing.while_active else figures


class SetStanding(Action, frozen=True, kw_only=True):
    """Each game's subclass says which rolls a bonus can be for."""

    verb = "standing"
    words = ("who",)
    makes_headline = False
    rolls: ClassVar[tuple[str, ...]] = ()
    takes_any_roll: ClassVar[bool] = False
    """Whether a bonus may also be for a skill, or a circumstance of the GM's own."""
    bonus_unit: ClassVar[str] = "Bonus"

    who: Holder
    name: str = ""
    ability: str = ""
    item: str = ""
    armor: int | None = None
    recovery: int | None = None
    damage: int | None = None
    bonus: int | None = None
    on: str | None = None
    while_active: bool | None = None
    remove: bool = False

    def kind_of_roll(self, typed: str) -> str:
        return one_of(typed, self.rolls, "kind of roll")

    def apply(self, play: Play) -> None:
        if sum(map(bool, (self.name, self.ability, self.item))) > 1:
            raise Refusal("An effect has one source: give only one of name=, ability= and item=.")
        if self.item:
            self._on_item(play, items.carried(items.held(play, self.who), self.item))
            return
        if self.who in holders.NAMES:
            raise Refusal(f"Say which thing in the {holders.NAMES[self.who]} has the effect, with item=.")
        character = play.table.get(self.who, Character)
        if self.ability:
            ability = ability_uses.named(character, self.ability)
            source, new = ability.name, self._changed(ability.standing, ability.name)
            ability_uses.change(play, self.who, source, standing=new)
            _follow(play, self.who, source, new)
        else:
            source, new = self._on_character(play, character)
        play.game.recount(play, self.who)
        play.announce(_told(character.mention, source, new), in_words(new))

    def _on_character(self, play: Play, character: Character) -> tuple[str, Standing | None]:
        if self.while_active:
            raise Refusal("Only an ability or an item can be active: name it with ability= or item=.")
        name = names.tidy(self.name or UNNAMED)
        old = next((one for one in character.standing if folded(one.name) == folded(name)), None)
        name = old.name if old else name
        new, kept = self._changed(old, name), [one for one in character.standing if one is not old]
        if new:
            kept.append(replace(new, name=name))
        within(len(kept), 0, MOST_OF_ITS_OWN, "The number of a character's own standing effects")
        play.put(character, standing=tuple(kept))
        return name, new

    def _on_item(self, play: Play, item: Item) -> None:
        holder, new = items.held(play, self.who), self._changed(item.standing, item.name)
        items.swap(play, self.who, item, replace(item, standing=new))
        if holder.is_character and not item.unidentified:
            _follow(play, self.who, item.name, new)
        subject = holder.mention if holder.is_character else holder.name
        play.log(_told(subject, item.name, new), in_words(new), secret=holder.secret or item.unidentified)

    def _changed(self, old: Standing | None, source: str) -> Standing | None:
        """None once it adds nothing."""
        given = {key: value for key in (*FIGURES, "while_active") if (value := getattr(self, key)) is not None}
        if self.on is not None:
            given["on"] = "" if folded(self.on) in ("", "all", "any") else self.kind_of_roll(self.on)
        if not (given or self.remove):
            raise Refusal("Say what it adds, with armor=, recovery=, damage= or bonus=.")
        new = replace(old or Standing(), **given)
        for figure in FIGURES:
            within(getattr(new, figure), -MOST, MOST, f"A standing effect's {figure}")
        if not self.remove and any(getattr(new, figure) for figure in FIGURES):
            return new
        if not old:
            raise Refusal(
                f"{source[:1].upper()}{source[1:]} adds nothing yet: give it armor, recovery, damage or a bonus."
            )
        return None

    @property
    def label(self) -> str:
        return "standing effect"


def _told(subject: str, source: str, new: Standing | None) -> str:
    whose = "" if source == UNNAMED else f" from {mark(source, 'accent')}"
    return f"{subject} has a standing effect{whose}." if new else f"{subject} loses the standing effect{whose}."


def _follow(play: Play, who: int, source: str, new: Standing | None) -> None:
    """What is active on its owner already takes the new figures."""
    bearer = play.table.get(who, Combatant)
    counting = new if new and new.while_active else None
    changed = (
        replace(one, standing=counting) if one.ability and one.label == source else one for one in bearer.conditions
    )
    play.put(bearer, conditions=tuple(changed))
    play.game.recount(play, who)
