"""Making a character, and their abilities (D2, D6, D11)."""

from typing import Literal

from msgspec.structs import replace

from rules.core.action import Action, Pc
from rules.core.play import Play
from rules.core.table import Item
from rules.d4.records import MAX_STAT, STATS, Ability, Character, RollKind, Stat
from rules.refusal import within
from rules.shared import names, roster
from rules.shared.belongings import ability_uses
from rules.shared.belongings.ability_uses import Per
from rules.shared.belongings.items import named_apart
from rules.words import folded, mark

FirstChoice = Literal["melee", "ranged", "finesse"]
SecondChoice = Literal["weapon", "armor"]
ThirdChoice = Literal["gear", "shield"]
GEAR_USES = 3
PACK = Item(name="pack", text="A bedroll, a blanket, a small tent and plain rations.")


class AddCharacter(Action, frozen=True, kw_only=True):
    """Add a character with the starting kit."""

    verb = "pc"
    words = ("name",)

    name: str
    weapon: FirstChoice = "melee"
    second: SecondChoice = "weapon"
    third: ThirdChoice = "gear"
    weapon_name: str = ""
    second_name: str = ""
    concept: str = ""
    player: str = ""
    forceful: int = 1
    agile: int = 1
    insightful: int = 1
    charming: int = 1

    def apply(self, play: Play) -> None:
        stats = {stat: within(getattr(self, stat), 1, MAX_STAT, stat.capitalize()) for stat in STATS}
        character = Character(
            name=self.name,
            concept=self.concept,
            player=self.player,
            items=self._kit(),
            gear=GEAR_USES if self.third == "gear" else 0,
            forceful=stats["forceful"],
            agile=stats["agile"],
            insightful=stats["insightful"],
            charming=stats["charming"],
        )
        roster.join(play, character, detail=self.concept)

    def _kit(self) -> tuple[Item, ...]:
        other: Literal["melee", "ranged"] = "melee" if self.weapon == "ranged" else "ranged"
        second = (
            Item(name=self.second_name or other, kind="weapon", reach=other)
            if self.second == "weapon"
            else Item(name=self.second_name or "armor", kind="armor")
        )
        shield = [Item(name="shield", kind="shield")] if self.third == "shield" else []
        kit: tuple[Item, ...] = ()
        for item in (
            Item(name=self.weapon_name or self.weapon, kind="weapon", reach=self.weapon),
            second,
            *shield,
            PACK,
        ):
            kit += (named_apart(kit, item),)
        return kit

    @property
    def label(self) -> str:
        return "new character"


def learn(play: Play, who: int, ability: Ability) -> None:
    """An ability with a name that the character already has takes its place."""
    character = play.table.get(who, Character)
    within(ability.extra_dice, -10, 10, "An ability's extra dice")
    known = {folded(other.name): other for other in character.abilities}
    play.put(character, abilities=tuple({**known, folded(ability.name): ability}.values()))


class Learn(Action, frozen=True, kw_only=True):
    """Write an ability. It may allow attacks with other stats, give extra dice, or have limited uses."""

    verb = "learn"
    words = ("who", "ability")
    prose = True

    who: Pc
    ability: str
    text: str | None = None
    attack_with: tuple[Stat, ...] = ()
    extra_dice: int = 0
    on: RollKind = "any"
    uses: int | None = None
    per: Per | None = None

    def apply(self, play: Play) -> None:
        name = names.tidy(self.ability)
        ability = Ability(
            name=name, text=self.text or "", attack_with=self.attack_with, extra_dice=self.extra_dice, on=self.on
        )
        # Rewriting an ability gives none of its uses back.
        known = play.table.get(self.who, Character).abilities
        if old := next((other for other in known if folded(other.name) == folded(name)), None):
            only_the_limit = self.uses and self.text is None and not (self.attack_with or self.extra_dice)
            ability = (
                old if only_the_limit else replace(ability, used=old.used, readied=old.readied, standing=old.standing)
            )
        learn(play, self.who, ability_uses.limited(ability, self.uses, self.per))
        play.announce(f"{play.table.combatants[self.who].mention} learns {mark(name, 'accent')}.", kind="story")


class Forget(ability_uses.ForgetAbility, frozen=True):
    """Take an ability off a sheet."""
