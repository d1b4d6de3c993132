"""Rolling a pool of d4 (D1 to D4), checks, and the Agile initiative (D16)."""

from collections.abc import Sequence

from rules.core.action import Action, Pc
from rules.core.play import Play
from rules.core.table import Combatant, Foe, Option, Roll, Table
from rules.d4.records import Ability, Character, Stat
from rules.dice.faces import told
from rules.refusal import Refusal
from rules.shared import fight
from rules.shared.belongings import ability_uses, standing
from rules.shared.cards import CardKind, Reply
from rules.shared.conditions import on_roll
from rules.words import Tone, dotted, mark, signed, terms, whole

SUCCESS = 3
RESULTS: dict[int, tuple[str, Tone]] = {
    1: ("absolute failure", "bad"),
    2: ("partial failure", "bad"),
    3: ("partial success", "accent"),
    4: ("absolute success", "good"),
}


def can_act(character: Character) -> bool:
    return character.state in ("standing", "last_stand")


def able(table: Table, who: int) -> Character:
    """The character, if they can act (D17, D18)."""
    character = table.get(who, Character)
    if not can_act(character):
        raise Refusal(f"{character.name} is {character.state} and cannot act.")
    return character


def use_ability(play: Play, who: int, ability: Ability) -> str:
    """Spend one of its uses, if they are limited, and say how many are left (T26)."""
    left = ability_uses.spend(play, who, ability)
    if left and ability.extra_dice:
        ability_uses.change(play, who, ability.name, readied=True)
    return left


def roll_pool(
    play: Play,
    character: Character,
    stats: Sequence[Stat],
    kinds: Sequence[str],
    title: str,
    bonus: int = 0,
    against: Foe | None = None,
) -> tuple[int, str]:
    """The result of a test, and its arithmetic. `kinds` says what sort of roll it is, for abilities."""
    parts = [(character.stat(stat), stat.capitalize()) for stat in stats]
    for ability in character.abilities:
        if ability.on in ("any", *kinds, *stats) and (ability.uses is None or ability.readied):
            parts.append((ability.extra_dice, ability.name))
            if ability.readied:
                ability_uses.change(play, character.id, ability.name, readied=False)
    parts += [(one.bonus, source) for source, one in standing.in_force(character) if one.on in ("", *kinds, *stats)]
    parts.append((bonus, "bonus"))
    if character.next_roll and fight.INITIATIVE not in kinds:
        parts.append((character.next_roll, "forward" if character.next_roll > 0 else "worse position"))
        play.put(play.table.get(character.id, Character), next_roll=0)
    return roll_dice(play, character, parts, title, against)


def roll_dice(
    play: Play, roller: Combatant, parts: list[tuple[int, str]], title: str, against: Foe | None
) -> tuple[int, str]:
    """As many dice as the parts and the conditions add up to. A foe's penalty is the roller's bonus (T19)."""
    counting = on_roll(roller, against)
    parts = parts + [(dice, condition.source) for dice, condition in counting]
    count = sum(amount for amount, _ in parts)
    lowest = count <= 0 and play.switch("zero_dice") == "lowest"
    result, dice = play.dice.keep_one(2 if lowest else max(count, 1), 4, lowest=lowest)
    if not play.watched:
        return result, ""
    pool = dotted(f"{parts[0][0]} {parts[0][1]}{terms(parts[1:])}", "no dice left: lowest of two" if lowest else "")
    meaning, tone = RESULTS[result]
    roll = Roll(
        title=title,
        dice=dice,
        meaning=meaning.capitalize(),
        tone=tone,
        total=result,
        success=result >= SUCCESS,
        stakes=pool,
        conditions=dotted(*(f"{condition.label} {signed(more)}" for more, condition in counting)),
        about=(roller.id, against.id) if against else (),
    )
    play.show(roll, "")
    return result, dotted(told(dice, play.dice.typed), pool)


def verdict(result: int) -> str:
    return mark(*RESULTS[result])


def reply_bonus(reply: Reply) -> int:
    return whole(reply.get("bonus", "0"), "The bonus")


class Check(Action, frozen=True, kw_only=True):
    """Roll a stat."""

    verb = "check"
    words = ("who", "stat")
    is_a_reaction = True

    who: Pc
    stat: Stat
    bonus: int = 0

    def apply(self, play: Play) -> None:
        self.roll(play, against=None)

    def caption(self, table: Table) -> str:
        return f"Roll {self.stat.capitalize()}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def roll(self, play: Play, against: Foe | None) -> None:
        character = able(play.table, self.who)
        stat = self.stat.capitalize()
        title = f"{character.name} rolls {stat}"
        result, working = roll_pool(play, character, [self.stat], ["check"], title, self.bonus, against)
        play.announce(f"{character.mention} rolls {stat}: {verdict(result)}.", working)


def call_for_initiative(play: Play) -> int | None:
    if play.switch("initiative") == "spotlight":
        return None
    for character in play.table.present(Character):
        if not character.out:
            play.leave(InitiativeCard(who=character.id, prompt="{who} rolls Agile for initiative."))
    return SUCCESS


class InitiativeCard(CardKind, frozen=True, kw_only=True, tag=fight.INITIATIVE):
    keys = ("bonus",)
    rolls = True

    def applies(self, table: Table) -> bool:
        character = table.get(self.who, Character)
        return table.fight is not None and not (character.absent or character.out)

    def caption(self, table: Table, reply: Reply) -> str:
        return "Roll initiative"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.who, Character)
        title = f"{character.name} rolls initiative"
        result, working = roll_pool(play, character, ["agile"], [fight.INITIATIVE], title, reply_bonus(reply))
        fight.set_initiative(play, character.id, result)
        play.announce(f"{character.mention} goes {'before' if result >= SUCCESS else 'after'} the foes.", working)
