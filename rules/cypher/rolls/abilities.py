"""Using abilities and items (C21, C22)."""

from msgspec.structs import replace

from rules.core.action import Advice, Anyone
from rules.core.log import Wording
from rules.core.play import GameRules, Play
from rules.core.table import Combatant, Condition, Item, Table
from rules.cypher import depletion, zones
from rules.cypher.catalogue import POOLS, Ability, Lasting, Pool, Task, filled
from rules.cypher.character import effort, health, skills
from rules.cypher.records import Character, Foe, Plan
from rules.cypher.rolls import planning, resolving
from rules.cypher.rolls.attack import Attack
from rules.refusal import Refusal
from rules.shared import conditions, own_news
from rules.shared.belongings import ability_uses, active, items, standing
from rules.words import dotted, find, mark, one_of, spaced


def can_be_used(ability: Ability) -> bool:
    """One that costs nothing and is only text still has its uses counted (T26)."""
    return ability.active or bool(ability.uses) or bool(ability.standing and ability.standing.while_active)


class Use(planning.Rolled, frozen=True, kw_only=True):
    """Use an ability, a cypher or another item. With lasts="10 minutes" or lasts=until-ended it stays active."""

    verb = "use"
    words = ("who", "ability")
    prose = True

    ability: str
    on: Anyone | None = None
    pool: Pool | None = None
    choice: str = ""
    extra: int = 0
    lasts: str = ""

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who)
        ability = self._used(character)
        if isinstance(ability, Item):
            use_item = depletion.use if ability.kind == "artifact" else items.spend
            use_item(play, character, ability)
            active.keep_after_use(play, self.on or self.who, ability, self.lasts)
            return
        if self.lasts and (ability.attack or ability.task):
            raise Refusal(f"{ability.name} is a roll: if it leaves something behind, keep that with activate.")
        if not (can_be_used(ability) or self.lasts):
            raise Refusal(f"{ability.name} is always on, so there is nothing to use.")
        if self.extra and not ability.scales:
            raise Refusal(f"{ability.name} does no more for extra points.")
        if ability.attack:
            if self.on is None:
                raise Refusal(f"{ability.name} is an attack: say on whom.")
            self._as_attack(self.on).apply(play)
        elif ability.task:
            self._attempt(play, character, ability, ability.task)
        else:
            self._invoke(play, character, ability)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        ability = self._used(table.get(self.who, Character))
        if isinstance(ability, Item):
            return None
        if ability.attack and self.on:
            return self._as_attack(self.on).advice(game, table)
        if ability.task and ability.task.heals:
            patient, pool = table.get(self.on or self.who, Character), self.pool or "might"
            if pool not in patient.missing():
                return Advice(f"{patient.name} has lost no {pool.capitalize()}, so it would be wasted.", confirm=True)
        return None

    def caption(self, table: Table) -> str:
        on = f" on {table.get(self.on, Combatant).name}" if self.on else ""
        return f"Use {self._used(table.get(self.who, Character)).name}{on}"

    @property
    def caption_names_someone(self) -> bool:
        return self.on is not None

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def _used(self, character: Character) -> Ability | Item:
        usable: list[tuple[str, Ability | Item]] = [(thing.name, thing) for thing in character.abilities]
        usable += [(item.name, item) for item in character.items]
        return find(self.ability, usable) or character.ability(self.ability)

    def _as_attack(self, foe: int) -> Attack:
        shared = {key: getattr(self, key) for key in planning.Rolled.__struct_fields__}
        return Attack(foe=foe, pool=self.pool, extra=self.extra, **shared)

    def _attempt(self, play: Play, character: Character, ability: Ability, task: Task) -> None:
        patient = play.table.get(self.on or self.who, Character) if task.heals else None
        if patient and patient.state == "dead":
            raise Refusal(f"{patient.name} is dead, and the dead are not healed.")
        uses = patient.treated.get(ability.name, 0) if patient else 0
        gathered = planning.gather(play, self, task.pool, ["check"], ability=ability, extra=self.extra)
        if patient:
            play.put(play.table.get(patient.id, Character), treated={**patient.treated, ability.name: uses + 1})
        deed = f"uses {ability.name}{f' on {patient.name}' if patient else ''}"
        plan = Plan(
            kind="healing" if patient else "check",
            who=self.who,
            title=f"{character.name} {deed}",
            deed=deed,
            difficulty=task.difficulty + task.harder * uses,
            bonuses=gathered.bonuses,
            conditions=gathered.conditions,
            cost=gathered.cost,
            impaired=character.state != "hale",
            target=patient.id if patient else None,
            into=self.pool or "might",
            extras=(task.minor, task.major),
        )
        resolving.roll(play, plan, self.routine)

    def _invoke(self, play: Play, character: Character, ability: Ability) -> None:
        """An ability with no roll: it pays its cost, leaves what it leaves, and is logged."""
        target = play.table.get(self.on, Combatant) if self.on else None
        levels = self.effort or 0
        if levels and not (ability.max_level and effort.by_levels(play.game.in_force(play.table))):
            raise Refusal(f"{ability.name} has no roll to put effort into.")
        if (
            isinstance(target, Foe)
            and ability.max_level
            and not self.extra
            and target.level > ability.max_level + levels
        ):
            raise Refusal(f"{ability.name} works up to level {ability.max_level + levels} unless more is spent.")
        spending = effort.Spending(
            character=character,
            switches=play.game.in_force(play.table),
            pool=ability.pool or "intellect",
            ability=ability,
            extra=self.extra,
        )
        _, cost = spending.checked(levels)
        left = ability_uses.spend(play, self.who, ability)
        after = health.shift(play, self.who, cost, -1)
        answer = self._answer(character, ability)
        deed = f"{character.mention} uses {mark(ability.name, 'accent')}"
        fate, on = health.became(character.state, after.state), f" on {target.mention}" if target else ""
        working = dotted(spaced(answer), effort.price(cost) or "costs nothing", left)
        public = Wording(f"{deed}{fate}.", working) if target and target.hidden else None
        play.announce(f"{deed}{on}{fate}.", working, public=public)
        if ability.lasting:
            own_news.concerns(
                play, (who for who in self._subjects(play.table, ability, ability.lasting) if who != self.on)
            )
            for who in self._subjects(play.table, ability, ability.lasting):
                condition = _condition(play.table, ability, ability.lasting, answer, self.lasts)
                # A foe never rolls, so on a foe it is only a label.
                is_foe = play.table.combatants[who].side == "foe"
                conditions.impose(play, who, replace(condition, effects=(), standing=None) if is_foe else condition)
        else:
            active.keep_after_use(play, self.on or self.who, ability, self.lasts)
        if ability.pushes and target and target.id != self.who:
            zones.push(play, target.id, self.who)
        if ability.scans and isinstance(target, Foe):
            play.confide(f"Tell {character.mention} that {target.mention} is level {target.level}.", kind="note")

    def _answer(self, character: Character, ability: Ability) -> str:
        question = ability.wants
        if not question:
            return ""
        if not self.choice.strip() and not question.options:
            raise Refusal(f"{ability.name} needs a choice: {question.label.lower()}.")
        if question.options:
            return one_of(self.choice or question.options[0], question.options, "choice")
        return skills.resolve(character, self.choice)

    def _subjects(self, table: Table, ability: Ability, lasting: Lasting) -> list[int]:
        if lasting.on == "allies":
            return [ally.id for ally in table.present(Character) if ally.id != self.who]
        if lasting.on == "one" and self.on is None and not lasting.effects:
            raise Refusal(f"Say on whom {ability.name} is used.")
        return [self.on if lasting.on == "one" and self.on else self.who]

    @property
    def label(self) -> str:
        return "ability"


def _condition(table: Table, ability: Ability, lasting: Lasting, answer: str, lasts: str) -> Condition:
    answers = {ability.wants.key: (answer,)} if ability.wants else {}
    condition = replace(
        active.condition_of(ability),
        label=lasting.label or ability.name,
        effects=tuple(filled(lasting.effects, {**ability.answers, **answers})),
        once=lasting.once,
    )
    span = active.read_span(lasts) if lasts else active.Span(lasting.rounds, lasting.minutes)
    return active.timed(table, condition, span)


class SetStanding(standing.SetStanding, frozen=True, kw_only=True):
    """Give a character (name=WHY), an ability= or an item= a standing effect. A bonus may be on= a roll or skill."""

    rolls = ("attack", "defense", "check", *POOLS, *skills.AUTOMATIC)
    takes_any_roll = True

    def kind_of_roll(self, typed: str) -> str:
        return skills.skill_id(typed)
