"""Steps, which are bought with experience, and the tiers that they lead to (C23)."""

from typing import Literal

from msgspec.structs import replace

from rules.core.action import Action, Pc
from rules.core.effects import Effect
from rules.core.facts import Fact, people
from rules.core.play import Play
from rules.core.table import Table
from rules.cypher.catalogue import POOLS, SIZES, Ability, Pool
from rules.cypher.character import health, skills, traits
from rules.cypher.records import Character
from rules.cypher.rolls import experience, new_tier
from rules.refusal import Refusal
from rules.shared import names
from rules.words import folded, mark, spaced

Step = Literal["pools", "edge", "effort", "training", "other"]
STEPS: tuple[Step, ...] = ("pools", "edge", "effort", "training")
OtherGain = Literal["armor", "recovery", "ability"]
"""What one step a tier may buy instead, by the book (C24)."""
_GAINS = {
    "armor": Ability(name="Used to armor", text="Armor slows 1 less.", effects=(Effect(kind="eases_armor", amount=1),)),
    "recovery": Ability(name="Quick to mend", text="+2 on recoveries.", effects=(Effect(kind="recovery", amount=2),)),
}
STEP_COST = 4
POOL_POINTS = 4
TOP_TIER = 6


def _is_combat(skill: str) -> bool:
    words = {"attack", "attacks", "defense", "defence", "weapon", "weapons", "melee", "ranged", "bow", *SIZES}
    return skill in words or skill.rpartition("-")[2] in words - {"bow", *SIZES}


class Advance(Action, frozen=True, kw_only=True):
    """Buy a step for 4 XP: pools (points=2,1,1), edge (pool=), effort, training (skill=) or other (gain=)."""

    verb = "advance"
    words = ("who", "step")

    who: Pc
    step: Step
    points: tuple[int, ...] = ()
    pool: Pool | None = None
    skill: str = ""
    gain: OtherGain | None = None

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who, even_debilitated=True)
        if self.step in character.steps:
            raise Refusal(f"{character.name} has already taken the {self.step} step in this tier.")
        by_the_book = play.switch("advancement") == "book"
        if self.step == "other" and not by_the_book:
            raise Refusal("The other step is only for the house rule advancement=book.")
        if self.step == "training" and by_the_book and _is_combat(skills.resolve(character, self.skill)):
            raise Refusal("By the book, the training step cannot buy an attack or a defense.")
        character, gain = self._take(experience.spend(play, character, STEP_COST, "A step"))
        character = play.put(character, steps=(*character.steps, self.step))
        play.game.recount(play, self.who)
        play.announce(f"{character.mention} advances: {mark(gain, 'good')}.", f"costs {STEP_COST} XP", kind="story")
        play.add_fact(Fact("advances", people(character), words=(gain,)))
        if self.step == "other" and self.gain == "ability":
            play.leave(new_tier.NewTierCard(who=self.who, prompt="{who} learns one more ability."))
        if len(character.steps) >= len(STEPS) and character.tier < TOP_TIER:
            character = play.put(play.table.get(self.who, Character), tier=character.tier + 1, steps=())
            play.announce(f"{character.mention} reaches {mark(f'tier {character.tier}', 'good')}.", kind="story")
            play.add_fact(Fact("tier", people(character), character.tier))
            new_tier.bring_abilities(play, character)

    def _take(self, character: Character) -> tuple[Character, str]:
        if self.step == "effort":
            return replace(character, effort_steps=character.effort_steps + 1), "a higher effort cap"
        if self.step == "edge":
            if not self.pool:
                raise Refusal("Say which edge rises, as pool=might.")
            raised = {f"{self.pool}_edge": character.edge(self.pool) + 1}
            return replace(character, **raised), f"{self.pool.capitalize()} edge +1"
        if self.step == "training":
            return self._train(character)
        if self.step == "other":
            return self._other(character)
        if len(self.points) != len(POOLS) or min(self.points) < 0 or sum(self.points) != POOL_POINTS:
            raise Refusal(f"Share exactly {POOL_POINTS} points among Might, Speed and Intellect, as points=2,1,1.")
        gains = dict(zip(POOLS, self.points, strict=True))
        grown = {key: getattr(character, key) + gains[pool] for pool in POOLS for key in (pool, f"max_{pool}")}
        return replace(character, **grown), health.moved(gains)

    def _other(self, character: Character) -> tuple[Character, str]:
        if not self.gain:
            raise Refusal("Say what the step buys, as gain=armor, gain=recovery or gain=ability.")
        if self.gain == "ability":
            return character, "one more ability"
        gained = _GAINS[self.gain]
        name = names.untaken(gained.name, {folded(known.name) for known in character.abilities})
        return traits.with_ability(character, replace(gained, name=name), {}), gained.text.rstrip(".").lower()

    def _train(self, character: Character) -> tuple[Character, str]:
        if not (skill := skills.resolve(character, self.skill)):
            raise Refusal("Say which skill is trained, as skill=climbing.")
        known = {other: level for other, level in character.skills.items() if other != skill}
        if level := skills.raised(character.skills.get(skill)):
            known[skill] = level
        trained = replace(character, skills=known)
        if sum(a for a, _ in skills.standing(trained, skill)) == sum(a for a, _ in skills.standing(character, skill)):
            raise Refusal(f"{character.name} can get no better at {spaced(skill)}.")
        return trained, f"training in {spaced(skill)}"

    def caption(self, table: Table) -> str:
        return f"Buy {self._take(table.get(self.who, Character))[1]}, {STEP_COST} XP"

    @property
    def label(self) -> str:
        return "advancement"
