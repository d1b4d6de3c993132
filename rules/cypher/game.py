"""The Cypher game, as the shared rules and widgets see it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rules.action import Action
from rules.cypher import (
    abilities,
    advancement,
    calls,
    checks,
    combat,
    creation,
    foes,
    forms,
    health,
    high_faces,
    quick_forms,
    recovery,
    sheet,
    skills,
    weapons,
)
from rules.cypher.catalogue import SIZES, Catalogue
from rules.cypher.records import Character, Foe
from rules.cypher.switches import PRESETS, SWITCHES
from rules.forms import Form, Scene
from rules.game import Game
from rules.play import Play
from rules.summary import Edit, Offer, Summary
from rules.table import Combatant, Table
from rules.table import Foe as AnyFoe
from rules.words import slug, whole

if TYPE_CHECKING:
    from rules.forecast import Tactics


class Cypher(Game):
    id = "cypher"
    title = "The house Cypher game"
    blurb = "Three pools, effort bought point by point, and one d20."
    character = Character
    foe = Foe
    verbs = (
        *(combat.Attack, combat.Defend, checks.Check, health.Damage, health.Heal, foes.AddFoe, foes.Arm),
        *(creation.AddCharacter, creation.Choose, creation.Learn, creation.Forget, creation.Train),
        *(abilities.Use, recovery.Recover, recovery.Rest, recovery.Daily, calls.Call, calls.Attempt),
        *(advancement.Award, advancement.Reroll, advancement.Intrude, advancement.Advance),
    )
    cards = {
        "initiative": checks.InitiativeCard(),
        "minor_effect": high_faces.EffectCard(),
        "major_effect": high_faces.EffectCard(),
        "complication": high_faces.ComplicationCard(),
        "healing": abilities.HealingCard(),
        "call": calls.CallCard(),
        "difficulty": calls.DifficultyCard(),
        "split": recovery.SplitCard(),
        "intrusion": advancement.IntrusionCard(),
        "new_tier": advancement.NewTierCard(),
    }
    switches = SWITCHES
    presets = PRESETS
    modes = forms.MODES
    item_keys = {
        "gear": ("uses",),
        "weapon": ("size", "reach", "damage", "bonus"),
        "armor": ("armor", "stowed"),
        "shield": ("stowed",),
        "cypher": ("level",),
    }

    def __init__(self, catalogue: Catalogue, warnings: tuple[str, ...] = ()) -> None:
        self.catalogue, self.warnings = catalogue, warnings

    def start(self, play: Play) -> int | None:
        return checks.call_for_initiative(play)

    def recount(self, play: Play, who: int) -> None:
        health.recount(play, who)

    def offers(self, table: Table, who: int) -> list[Offer]:
        character = table.get(who, Character)
        can = character.xp and advancement.rerollable(table, character)
        return [Offer("Reroll for 1 XP", advancement.Reroll(who=who))] if can else []

    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        return sheet.edits(combatant, self.in_force(table))

    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        sheet.edit(play, who, values)

    def summary(self, table: Table, combatant: Combatant) -> Summary:
        return sheet.summary(combatant)

    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        return sheet.report(combatant, self.in_force(table))

    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        catalogue, character = self.catalogue, table.combatants.get(who or 0)
        shelves = {"type": catalogue.types, "descriptor": catalogue.descriptors, "focus": catalogue.foci}
        if entries := {**shelves, "abilities": catalogue.abilities}.get(key):
            return [slug(entry.name) for entry in entries]
        if not isinstance(character, Character):
            return ()
        held = [*(weapon.name for weapon in weapons.weapons(character)), *SIZES]
        return {
            "weapon": held,
            "second": held,
            "ability": [slug(ability.name) for ability in character.abilities if ability.active],
            "skill": [*skills.named_in(character), *skills.COMMON],
            "item": [item.name for item in character.items],
            "help": [*(one.name for one in table.present(Character) if one is not character), "yes", "trained"],
        }.get(key, ())

    def new_foe(self, name: str, typed: Mapping[str, str]) -> AnyFoe:
        return foes.foe_of_level(name, whole(typed.get("level", "2"), "A foe's level"))

    def tactics(self) -> "Tactics":
        from rules.cypher.tactics import CypherTactics

        return CypherTactics()

    def foe_form(self, form: Form) -> Action:
        return quick_forms.add_foe(form)

    def call_form(self, form: Form, scene: Scene) -> Action:
        return calls.ask(form, scene)

    def shows_odds(self, table: Table) -> bool:
        return self.switch(table, "show_difficulty") == "yes"

    def veiled(self, table: Table, foe: AnyFoe) -> AnyFoe:
        assert isinstance(foe, Foe)
        return foes.veiled(foe, self.shows_odds(table))

    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        return quick_forms.harm(form, targets)
