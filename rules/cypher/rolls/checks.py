"""Checks and initiative (C1, C14)."""

from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from rules.core.action import Advice
from rules.core.form import Form
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.cypher.catalogue import Pool
from rules.cypher.character import effort, health, skills
from rules.cypher.difficulty import read_difficulty
from rules.cypher.records import Character, Foe, Plan
from rules.cypher.rolls import planning, resolving
from rules.dice.faces import TrialDice
from rules.refusal import within
from rules.shared import fight
from rules.shared.cards import CardKind, Reply
from rules.words import MAX_NUMBER, whole, yes


class Check(planning.Rolled, frozen=True, kw_only=True):
    """Roll a pool against a difficulty, or against none to hear the total."""

    verb = "check"
    words = ("who", "pool", "difficulty")
    readers = {"difficulty": read_difficulty}
    is_a_reaction = True

    pool: Pool
    difficulty: int | None
    veiled: bool = False

    def apply(self, play: Play) -> None:
        resolving.roll(play, self.plan(play), self.routine)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        if self.routine:
            return None
        plan = partial(self.plan, UnwatchedPlay(game, table, TrialDice(None)))
        return resolving.routine_advice(game.in_force(table), plan, replace(self, routine=True))

    def caption(self, table: Table) -> str:
        return f"Roll {skills.roll_name(self.pool, skills.resolve(table.get(self.who, Character), self.skill))}"

    @property
    def spends_turn_of(self) -> int | None:
        return None if skills.skill_id(self.skill).endswith("-defense") else self.who

    def plan(self, play: Play) -> Plan:
        skill = skills.resolve(play.table.get(self.who, Character), self.skill)
        defends = skill.endswith("-defense")
        character = health.able(play.table, self.who, even_debilitated=defends)
        if self.difficulty is not None:
            within(self.difficulty, 0, MAX_NUMBER, "The difficulty")
        gathered = planning.gather(play, self, self.pool, ["defense" if defends else "check"])
        deed = f"rolls {skills.roll_name(self.pool, skill)}"
        return Plan(
            kind="check",
            who=self.who,
            title=f"{character.name} {deed}",
            deed=deed,
            difficulty=self.difficulty,
            veiled=self.veiled,
            bonuses=gathered.bonuses,
            conditions=gathered.conditions,
            cost=gathered.cost,
            impaired=character.state != "hale",
        )


def call_for_initiative(play: Play) -> int:
    standing = [foe for foe in play.table.every(Foe) if foe.side == "foe" and not foe.out]
    noticed = [foe for foe in standing if not foe.hidden] or standing
    difficulty = skills.STEP * max((foe.initiative_level or foe.level for foe in noticed), default=0)
    for character in play.table.present(Character):
        play.leave(InitiativeCard(who=character.id, prompt="{who} rolls initiative."))
        for source, effect in character.having("reminder"):
            play.confide(f"{character.mention}: {effect.name}", source, kind="note")
    return difficulty


class RollCard(CardKind, frozen=True, kw_only=True):
    """A card that is answered with a d20 roll, and takes what any roll may be given."""

    keys: ClassVar[tuple[str, ...]] = ("effort", "bonus", "assets", "ability", "help", "knack")
    rolls = True

    def ask_about(self, form: Form, scene: Scene, pool: Pool, kinds: set[str]) -> Reply:
        character = scene.table.get(self.who, Character)
        reply, bought = {}, None
        for ability in character.abilities:
            helps = any(effect.holds({*kinds, pool}) for effect in planning.boosts(ability))
            if helps and form.toggle(ability.name, ability.name, hint=ability.price):
                reply["ability"], bought = ability.name, ability
        if character.having("knack") and not character.knack_used and form.toggle("knack", "As if trained"):
            reply["knack"] = "yes"
        spending = effort.Spending(character=character, switches=scene.switches, pool=pool, ability=bought)
        return {**reply, "effort": str(effort.ask(form, spending, menu=not form.for_players))}

    def given(self, reply: Reply) -> dict[str, Any]:
        """The reply as the keys of a roll."""
        return {
            "who": self.who,
            "effort": whole(reply["effort"], "Effort") if "effort" in reply else None,
            "bonus": whole(reply.get("bonus", "0"), "The bonus"),
            "assets": whole(reply.get("assets", "0"), "The number of assets"),
            "ability": reply.get("ability", ""),
            "help": reply.get("help", ""),
            "knack": yes(reply.get("knack", "no"), "knack"),
        }


class InitiativeCard(RollCard, frozen=True, kw_only=True, tag=fight.INITIATIVE):
    def applies(self, table: Table) -> bool:
        return table.fight is not None and not table.get(self.who, Character).absent

    def ask(self, form: Form, scene: Scene) -> Reply:
        return self.ask_about(form, scene, "speed", {fight.INITIATIVE})

    def caption(self, table: Table, reply: Reply) -> str:
        return "Roll initiative"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert play.table.fight
        character = play.table.get(self.who, Character)
        gathered = planning.gather(play, planning.Rolled(**self.given(reply)), "speed", [fight.INITIATIVE])
        plan = Plan(
            kind="initiative",
            who=character.id,
            title=f"{character.name} rolls initiative",
            difficulty=play.table.fight.to_beat,
            veiled=True,
            bonuses=gathered.bonuses,
            conditions=gathered.conditions,
            cost=gathered.cost,
            impaired=character.state != "hale",
        )
        resolving.roll(play, plan)
