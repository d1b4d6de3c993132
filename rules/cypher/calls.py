"""Rolls that the GM calls for, and checks that wait for the GM's difficulty. Players are not told it (T15)."""

from typing import cast

from rules import foes, roster
from rules.action import Action, Enemy, Pc
from rules.cards import CardKind, Reply
from rules.cypher import health, skills
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.checks import Check, RollCard
from rules.cypher.combat import Defend, foe_attack
from rules.cypher.records import Character, Foe
from rules.forms import Choice, Form, Scene
from rules.play import Play
from rules.refusal import Refusal, within
from rules.table import Card, Option, Table
from rules.words import MAX_NUMBER, dotted, listed, spaced, whole


def _roll_name(pool: str, skill: str) -> str:
    return pool.capitalize() + f" for {spaced(skill)}" * bool(skill)


def _can_roll(character: Character, defends: bool) -> bool:
    return not character.absent and (defends or character.state != "debilitated")


def _ask_difficulty(form: Form) -> int:
    return form.number("difficulty", "Difficulty", 9, 0, 99, steps=range(0, 31, skills.STEP))


class Call(Action, frozen=True, kw_only=True):
    """Call for a check, or a defense against=FOE, from everyone or from who=NAME,NAME."""

    verb = "call"
    words = ("pool", "difficulty")
    pool: Pool
    difficulty: int | None = None
    who: tuple[Pc, ...] = ()
    skill: str = ""
    against: Enemy | None = None
    attack: str = ""

    def apply(self, play: Play) -> None:
        defends = self.against is not None or skills.skill_id(self.skill).endswith("-defense")
        called = [health.able(play.table, who, even_debilitated=defends) for who in self.who]
        called = called or [one for one in play.table.present(Character) if _can_roll(one, defends)]
        if not called:
            raise Refusal("Nobody here can roll.")
        facts = {"pool": str(self.pool), "skill": skills.skill_id(self.skill), "attack": ""}
        roll, amounts = _roll_name(self.pool, facts["skill"]), {}
        if self.difficulty is not None:
            amounts["difficulty"] = within(self.difficulty, 0, MAX_NUMBER, "The difficulty")
        told = roll
        if self.against:
            if amounts:
                raise Refusal("A defense takes its difficulty from the foe, so give none.")
            foes.engage(play, self.against)
            foe = play.table.get(self.against, Foe)
            facts["attack"] = foe_attack(foe, self.attack).name
            roll, told = (f"{self.pool.capitalize()} defense against {name}" for name in ("{target}", foe.mention))
        for character in called:
            roster.require_present(character)
            prompt = f"{{who}} must roll {roll}."
            play.leave(
                Card(kind="call", who=character.id, target=self.against, prompt=prompt, amounts=amounts, facts=facts)
            )
        text = f"The GM calls for {told} from {listed(one.mention for one in called)}."
        play.announce(text, dotted(f"difficulty {self.difficulty}" * bool(amounts), facts["attack"]), public=(text, ""))


class CallCard(RollCard):
    def applies(self, table: Table, card: Card) -> bool:
        defends = card.target is not None or card.facts["skill"].endswith("-defense")
        if card.target:
            foe = table.get(card.target, Foe)
            if foe.out or card.facts["attack"] not in ("", *(attack.name for attack in foe.attacks)):
                return False
        return _can_roll(table.get(card.who, Character), defends)

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        kinds = {"defense" if card.target else "check", *skills.with_groups([card.facts["skill"]])}
        return self.ask_about(form, scene, card, cast(Pool, card.facts["pool"]), kinds)

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        given = {**self.given(card, reply), "pool": card.facts["pool"], "skill": card.facts["skill"]}
        if card.target:
            Defend(foe=card.target, attack=card.facts["attack"], **given).apply(play)
        else:
            Check(difficulty=card.amounts.get("difficulty"), veiled=True, **given).apply(play)


class Attempt(Action, frozen=True, kw_only=True):
    """A character wants to make a check, and waits for the GM to give its difficulty."""

    verb = "attempt"
    words = ("who", "pool")
    who: Pc
    pool: Pool
    skill: str = ""

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who)
        roster.require_present(character)
        if any(card.kind == "difficulty" and card.target == self.who for card in play.table.cards):
            raise Refusal(f"{character.name} is already waiting for the GM.")
        facts = {"pool": str(self.pool), "skill": skills.resolve(character, self.skill)}
        roll = _roll_name(**facts)
        play.leave(
            Card(kind="difficulty", who=None, target=self.who, prompt=f"{{target}} wants to roll {roll}.", facts=facts)
        )
        play.announce(f"{character.mention} asks the GM to roll {roll}.")


class DifficultyCard(CardKind):
    keys = ("difficulty",)

    def applies(self, table: Table, card: Card) -> bool:
        character = table.get(card.target, Character)
        return character.state != "dead" and _can_roll(character, False)

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        return {"difficulty": str(_ask_difficulty(form))}

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        assert card.target
        difficulty = whole(reply["difficulty"], "The difficulty") if "difficulty" in reply else None
        pool = cast(Pool, card.facts["pool"])
        Call(pool=pool, difficulty=difficulty, who=(card.target,), skill=card.facts["skill"]).apply(play)


def ask(form: Form, scene: Scene) -> Action:
    table = scene.table
    standing = {foe.name: foe for foe in table.every(Foe) if not foe.out}
    up = table.active.name if table.active else ""
    choices = [Choice("", "A check"), *(Choice(name, f"Defense against {name}") for name in standing)]
    foe = standing.get(form.choose("against", "Call for", choices, up, menu=True))
    if not foe:
        form.new_row()
        pool, difficulty = form.word("pool", "Pool", POOLS), _ask_difficulty(form)
        form.new_row()
        skill = form.text("skill", "Skill", hint="perception, climbing, intellect defense…")
        return Call(pool=pool, difficulty=difficulty, skill=skill, who=form.several(table.present(Character)))
    attacks = [Choice("", "Plain attack"), *(Choice(one.name, one.name) for one in foe.attacks)]
    attack = form.choose("attack", "", attacks, menu=True) if foe.attacks else ""
    form.new_row()
    pool = form.word("defense", "Defense", POOLS, foe_attack(foe, attack).defense)
    return Call(
        pool=pool, against=foe.id, attack=attack, who=form.several(table.present(Character), [scene.actor or 0])
    )
