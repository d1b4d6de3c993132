"""The Cypher game, as the shared rules and widgets see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from rules.core.action import Action, Advice, Offer
from rules.core.form import Form
from rules.core.item_rules import ItemRules
from rules.core.log import Amount
from rules.core.play import Play
from rules.core.scene import Mode, Scene
from rules.core.summary import Edit, FoeMove, SheetSection, Shortcut, Summary, UsualCondition
from rules.core.table import Character as AnyCharacter
from rules.core.table import Combatant, Condition, Item, Table
from rules.core.table import Foe as AnyFoe
from rules.cypher import labels, zones
from rules.cypher.catalogue import SIZES, Catalogue
from rules.cypher.character import health, skills, weapons
from rules.cypher.records import Character, Foe
from rules.cypher.rolls import helping
from rules.cypher.switches import PRESETS, SWITCHES
from rules.cypher.views import summary, tray
from rules.game import Game
from rules.shared.belongings import ability_uses
from rules.shared.cards import CardKind
from rules.words import slug, whole

if TYPE_CHECKING:
    from rules.core.tactics import Tactics
    from rules.cypher.library import Library


def _ask_call(form: Form, scene: Scene) -> Action:
    from rules.cypher.rolls import calls

    return calls.ask(form, scene)


def _empty_library() -> "Library":
    from rules.cypher.library import Library

    return Library()


class Cypher(Game):
    id = "cypher"
    title = "The house Cypher game"
    blurb = "Three pools, effort bought point by point, and one d20."
    character = Character
    foe = Foe
    public_fields = (
        *("type", "descriptor", "focus", "abilities", "skills", "skill_bonuses", "armor", "track", "tier", "steps"),
        *("might", "max_might", "might_edge", "speed", "max_speed", "speed_edge"),
        *("intellect", "max_intellect", "intellect_edge", "effort_steps", "effort_spare", "xp"),
        *("recoveries_used", "one_action_recoveries", "ten_minute_recoveries"),
        *("knack_used", "daily_skill", "treated", "attempt", "helped_by"),
    )
    call_form = staticmethod(_ask_call)
    distances = zones.DISTANCES
    switches = SWITCHES
    presets = PRESETS
    modes = tray.MODES
    library: Callable[[], "Library"] = staticmethod(_empty_library)
    """The GM's own. It is read from a file, and only when wanted."""
    stock_cyphers: Callable[[], Sequence[Item]] = tuple
    """Those that come with the game, each with dice for its level."""
    more_cyphers: Callable[[], Sequence[Item]] = tuple
    """Further ones, from the GM's own books."""

    @property
    def items(self) -> ItemRules:
        from rules.cypher.item_kinds import ITEMS

        return ITEMS

    @property
    def verbs(self) -> tuple[type[Action], ...]:
        from rules.cypher.verbs import VERBS

        return VERBS

    @property
    def cards(self) -> tuple[type[CardKind], ...]:
        from rules.cypher.verbs import CARDS

        return CARDS

    @property
    def downtime_pages(self) -> tuple[Mode, ...]:
        from rules.cypher.views import downtime

        return downtime.PAGES

    def __init__(self, read_catalogue: Callable[[], tuple[Catalogue, tuple[str, ...]]]) -> None:
        """The catalogue comes with its warnings. A fight needs neither, so it is read when it is first wanted."""
        self._read_catalogue = cache(read_catalogue)

    @property
    def catalogue(self) -> Catalogue:
        return self._read_catalogue()[0]

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._read_catalogue()[1]

    def cyphers(self) -> Sequence[Item]:
        own = self.stock_cyphers()
        taken = {slug(cypher.name) for cypher in own}
        return [*own, *(cypher for cypher in self.more_cyphers() if slug(cypher.name) not in taken)]

    def start(self, play: Play) -> int | None:
        from rules.cypher.rolls import checks

        return checks.call_for_initiative(play)

    def recount(self, play: Play, who: int) -> None:
        health.recount(play, who)

    def settle(self, play: Play) -> None:
        zones.update_distances(play)
        self.update_loot_card(play)

    def arrive(self, play: Play, who: int, distance: str) -> None:
        zones.arrive(play, who, distance)

    def pass_midnight(self, play: Play) -> None:
        ability_uses.restore(play, "day", play.table.every(Character))

    def end_fight(self, play: Play) -> None:
        zones.regroup(play)
        helping.lapse(play)
        ability_uses.restore(play, "fight", play.table.every(Character))

    def is_down(self, character: Combatant) -> bool:
        return character.state in ("debilitated", "dead")

    def move_by(self, who: int, other: int, *, away: bool) -> Action:
        return zones.Go(who=who, away=other) if away else zones.Go(who=who, toward=other)

    def move_to(self, who: int, zone: int) -> Action:
        return zones.Go(who=who, zone=zone)

    def costs_every_turn(self, table: Table, condition: Condition) -> bool:
        return labels.costs_every_turn(self, table, condition)

    def usual_conditions(self, table: Table, bearer: Combatant) -> list[UsualCondition]:
        return labels.usual(self, table, bearer)

    def suffer(self, play: Play, who: int, damage: int, cause: str) -> None:
        health.suffer(play, who, damage, cause)

    def give_back(self, play: Play, amount: Amount) -> str:
        return health.give_back(play, amount)

    def foe_moves(self, table: Table, foe: AnyFoe) -> list[FoeMove]:
        assert isinstance(foe, Foe)
        return summary.foe_moves(foe)

    def offers(self, table: Table, who: int) -> list[Offer]:
        character = table.combatants[who]
        if not (isinstance(character, Character) and character.xp):
            return []
        from rules.cypher.rolls import rerolls

        reroll = rerolls.Reroll(who=who)
        return [Offer(reroll.caption(table), reroll)] if rerolls.is_on_offer(table, character) else []

    def call_instead(self, table: Table, action: Action) -> Advice | None:
        from rules.cypher.rolls import calls

        return calls.instead_of(table, action)

    def shortcuts(self, table: Table, character: AnyCharacter) -> list[Shortcut]:
        from rules.cypher.views import downtime

        assert isinstance(character, Character)
        return downtime.shortcuts(table, character)

    def what_it_does(self, table: Table, bearer: Combatant, condition: Condition) -> str:
        return labels.what_it_does(self, table, bearer, condition)

    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        return summary.edits(combatant, self.in_force(table))

    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        summary.edit(play, who, values)

    def character_summary(self, table: Table, character: AnyCharacter) -> Summary:
        return summary.character_summary(table, character)

    def foe_summary(self, table: Table, foe: AnyFoe) -> Summary:
        return summary.foe_summary(foe)

    def sheet(self, table: Table, character: AnyCharacter) -> tuple[SheetSection, ...]:
        from rules.cypher.views import player_sheet

        assert isinstance(character, Character)
        return player_sheet.sections(character, self.in_force(table))

    def item_figure(self, item: Item) -> str:
        from rules.cypher.views import player_sheet

        return player_sheet.item_figure(item)

    def report(self, table: Table, combatant: Combatant) -> dict[str, Any]:
        return summary.report(combatant, self.in_force(table))

    def suggestions(self, table: Table, key: str, who: int | None) -> Iterable[str]:
        from rules.cypher.character import creation, from_library
        from rules.cypher.rolls import abilities

        if key == "title":
            return [entry.name for _, entry in from_library.entries(self)]
        if key == "to":
            return [one.name for one in table.zone_names]
        if key == "cypher":
            return [cypher.name for cypher in self.cyphers()]
        if shelf := {"type": "types", "descriptor": "descriptors", "focus": "foci", "abilities": "abilities"}.get(key):
            return [slug(entry.name) for entry in getattr(creation.everything(self), shelf)]
        character = table.combatants.get(who or 0)
        if not isinstance(character, Character):
            return ()
        held = [*(weapon.name for weapon in weapons.weapons(character)), *SIZES]
        return {
            "weapon": held,
            "second": held,
            "ability": [slug(ability.name) for ability in character.abilities if abilities.can_be_used(ability)],
            "skill": [*skills.named_in(character), *skills.COMMON],
            "item": [item.name for item in character.items],
            "help": [*(one.name for one in table.present(Character) if one is not character), "yes", "trained"],
        }.get(key, ())

    def new_foe(self, name: str, typed: Mapping[str, str]) -> AnyFoe:
        from rules.cypher import foes

        return foes.foe_of_level(name, whole(typed.get("level", "2"), "A foe's level"))

    def tactics(self) -> "Tactics":
        from rules.cypher.views.tactics import CypherTactics

        return CypherTactics()

    def foe_form(self, form: Form) -> Action:
        from rules.cypher.views import quick_forms

        return quick_forms.add_foe(form)

    def shows_odds(self, table: Table) -> bool:
        return self.switch(table, "show_difficulty") == "yes"

    def veiled(self, table: Table, foe: AnyFoe) -> AnyFoe:
        from rules.cypher import foes

        assert isinstance(foe, Foe)
        return foes.veiled(foe, self.shows_odds(table))

    def harm_form(self, form: Form, targets: list[Combatant]) -> tuple[Action, Action]:
        from rules.cypher.views import quick_forms

        return quick_forms.harm(form, targets)
