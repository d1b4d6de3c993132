"""How d4 combatants are shown and edited."""

from typing import Any

from rules.core.play import Play
from rules.core.summary import Edit, Meter, SheetEntry, SheetSection, Summary, Tag
from rules.core.table import Combatant, Item, Table
from rules.d4.combat import weapon_stat
from rules.d4.records import STATES, STATS, Ability, Character, Foe
from rules.shared import clock, foe_health
from rules.shared.belongings import ability_uses, standing
from rules.words import MAX_NUMBER, counted, dotted, signed, spaced

_NUMBERS = {"hp": "Health", "max_hp": "Maximum health", "level": "Level"}
_NUMBERS |= {stat: stat.capitalize() for stat in STATS}
_NUMBERS |= {"next_roll": "Next roll", "gear": "Gear uses", "potions": "Potions", "bandages": "Bandages"}


def foe_summary(foe: Combatant) -> Summary:
    assert isinstance(foe, Foe)
    meter = Meter("hp", "Health", foe.health, foe.max_health, counted=True)
    return Summary(subtitle=dotted(f"{foe.pool}d4" if foe.side == "ally" else "", *foe.moves), meters=(meter,))


def character_summary(table: Table, combatant: Combatant) -> Summary:
    assert isinstance(combatant, Character)
    return Summary(
        subtitle=dotted(f"Level {combatant.level}", combatant.concept),
        meters=(Meter("hp", "Health", combatant.hp, combatant.max_hp, counted=True),),
        tags=_tags(table, combatant),
        figures=dotted(*(f"{stat.capitalize()} {combatant.stat(stat)}" for stat in STATS)),
    )


def _tags(table: Table, character: Character) -> tuple[Tag, ...]:
    tags = []
    if character.wakes_at is not None:
        tags.append(Tag(f"out for {clock.duration(character.wakes_at - table.clock)}", "bad"))
    elif character.state != "standing":
        tags.append(Tag(spaced(character.state), "bad"))
    if character.next_roll > 0:
        tags.append(Tag(f"{signed(character.next_roll)} forward", "good"))
    elif character.next_roll < 0:
        tags.append(Tag(f"−{counted(-character.next_roll, 'die', 'dice')}", "bad"))
    tags += [Tag(f"{item.name} broken") for item in character.items if item.broken]
    tags += [Tag(f"{item.name} empty") for item in character.items if item.out_of_ammo]
    return tuple(tags)


def item_figure(item: Item) -> str:
    if item.kind == "weapon":
        return dotted(item.reach if item.reach != item.name else "", weapon_stat(item).capitalize())
    return item.kind if item.kind not in ("gear", item.name) else ""


def ability_entry(ability: Ability) -> SheetEntry:
    stats = " + ".join(stat.capitalize() for stat in ability.attack_with)
    dice = f"{signed(ability.extra_dice)}d4 on {spaced(ability.on)} rolls" if ability.extra_dice else ""
    uses = dotted(ability_uses.in_words(ability), "in use" if ability.readied else "")
    figure = dotted(f"attacks with {stats}" if stats else "", dice, standing.in_words(ability.standing), uses)
    return SheetEntry(ability.name, figure, ability.text)


def for_its_player(character: Character) -> tuple[SheetSection, ...]:
    stats = (SheetEntry(stat.capitalize(), str(character.stat(stat))) for stat in STATS)
    supplies = (SheetEntry(_NUMBERS[key], str(getattr(character, key))) for key in ("gear", "potions", "bandages"))
    return (
        SheetSection("Figures", (SheetEntry("Health", f"{character.hp} of {character.max_hp}"), *stats)),
        SheetSection("Abilities", tuple(map(ability_entry, character.abilities))),
        SheetSection("Supplies", tuple(supplies)),
    )


def edits(combatant: Combatant) -> list[Edit]:
    if isinstance(combatant, Foe):
        return [
            Edit("hp", "Health", combatant.health),
            Edit("max_hp", "Maximum health", combatant.max_health),
            Edit("pool", "Dice as an ally", combatant.pool, low=1),
            Edit("moves", "Moves, one a line", "\n".join(combatant.moves), prose=True),
        ]
    assert isinstance(combatant, Character)
    return [
        Edit("concept", "Concept", combatant.concept),
        Edit("state", "State", combatant.state, choices=STATES),
        *(
            Edit(key, label, getattr(combatant, key), low=-MAX_NUMBER if key == "next_roll" else 0)
            for key, label in _NUMBERS.items()
        ),
    ]


def edit(play: Play, who: int, values: dict[str, Any]) -> None:
    combatant = play.table.combatants[who]
    if isinstance(combatant, Foe):
        moves = values.get("moves", "\n".join(combatant.moves)).splitlines()
        foe = play.put(
            combatant,
            max_health=values.get("max_hp", combatant.max_health),
            pool=values.get("pool", combatant.pool),
            moves=tuple(filter(str.strip, moves)),
        )
        foe_health.set_health(play, foe, values.get("hp", foe.health))
        return
    if values.get("state", combatant.state) != combatant.state:
        # Without a time of knock-out, `settle` knows that this was the GM's hand and leaves no card.
        values |= {"knocked_out_at": None, "out_for_hours": False, "wakes_at": None}
    play.put(combatant, **values)


def report(combatant: Combatant) -> dict[str, Any]:
    if isinstance(combatant, Foe):
        return {
            "hp": combatant.health,
            "max_hp": combatant.max_health,
            "moves": combatant.moves,
            "pool": combatant.pool,
        }
    assert isinstance(combatant, Character)
    return {
        **{key: getattr(combatant, key) for key in (*_NUMBERS, "concept", "wakes_at")},
        "broken": [item.name for item in combatant.items if item.broken],
        "out_of_ammo": [item.name for item in combatant.items if item.out_of_ammo],
        "abilities": [ability.name for ability in combatant.abilities],
        "uses_left": ability_uses.report(combatant.abilities),
    }
