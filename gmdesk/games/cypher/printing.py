"""A Cypher character on paper."""

from fractions import Fraction

from msgspec.structs import replace

from gmdesk.games.cypher import figures
from gmdesk.games.cypher.sheet import abilities, item_figure, sentence
from gmdesk.model.reference import read_topics
from gmdesk.printing import parts
from gmdesk.printing.blocks import Band, Block, Document, Grid, Heading, Line, Masthead, Ruled, Tick, Tile, Tiles, boxes
from gmdesk.printing.layout import PaperLayout
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS
from rules.cypher.character import effort, skills, weapons
from rules.cypher.character.health import TRACK
from rules.cypher.foes import MAX_LEVEL
from rules.cypher.records import Character
from rules.cypher.rolls import planning, recovery
from rules.cypher.rolls.advancement import STEPS
from rules.cypher.rolls.attack import Attack
from rules.cypher.rolls.defense import Defend
from rules.views.preview import percent
from rules.words import dotted, shortened, signed, spaced

PARTY_COLUMNS = (
    *(f"{pool.capitalize()}\n(edge)" for pool in POOLS),
    "Armor",
    "Defenses\nM / S / I",
    "Initiative",
    "Perception",
)
SIZE = 8.6
LEVELS = range(1, MAX_LEVEL + 1)


def _odds(bonuses: dict[str, int], aside: str) -> Band:
    def chance(bonus: int, level: int) -> str:
        return percent(Fraction(sum(face + bonus >= skills.STEP * level for face in range(1, 21)), 20))

    header = ("Level (difficulty)", *(f"{level} ({skills.STEP * level})" for level in LEVELS))
    rows = [(f"{name} {signed(bonus)}", *(chance(bonus, level) for level in LEVELS)) for name, bonus in bonuses.items()]
    return Band((Heading("Odds and rules", aside), Grid((header, *rows))), size=parts.STRIP_SIZE)


def _rules_strip(scene: Scene) -> Band:
    return parts.rules_strip(scene, read_topics(scene.game.id, "rules.toml"))


def usual_bonuses(scene: Scene, character: Character) -> dict[str, int]:
    """With the effort that edge makes free."""
    play, who, foe = figures.at_rest(scene, character), character.id, figures.DUMMY.id
    weapon = weapons.weapons(character)[0]
    rolls = {
        f"Attack with {shortened(weapon.name, 30)}": Attack(who=who, foe=foe).plan(play, None, weapon).bonuses,
        "Speed defense": Defend(who=who, foe=foe, pool="speed").plan(play).bonuses,
    }
    for pool in POOLS:
        rolls[f"{pool.capitalize()} check"] = planning.gather(play, planning.Rolled(who=who), pool, ["check"]).bonuses
    return {name: figures.total(terms) for name, terms in rolls.items()}


def _tracks(scene: Scene, slots: tuple[recovery.Slot, ...], used: int, state: str, steps: tuple[str, ...]) -> Tiles:
    die = "1d6 + tier" if scene.switches["recovery"] == "d6_plus_tier" else "1d6"
    states = TRACK[1:] if scene.switches["damage_track"] == "yes" else TRACK[-1:]
    return Tiles(
        (
            Tile(
                f"Recoveries, {die}", ticks=tuple(Tick(one.name, at < used) for at, one in enumerate(slots)), share=13
            ),
            Tile("Damage track", ticks=tuple(Tick(one, one == state) for one in states), share=9),
            Tile("Steps to the next tier", ticks=tuple(Tick(step, step in steps) for step in STEPS), share=10),
        )
    )


def _figures(scene: Scene, character: Character, current: bool) -> tuple[Block, ...]:
    pools = (
        Tile(
            pool.capitalize(),
            str(character.most(pool)),
            f"Edge {character.edge(pool)}",
            str(character.points(pool)) if current else "",
            boxes(character.most(pool), character.missing().get(pool, 0) if current else 0),
        )
        for pool in POOLS
    )
    cap = effort.cap(character, scene.switches)
    slows = effort.surcharge(character, scene.switches)
    defenses = {pool: signed(figures.total(figures.defense(scene, character, pool))) for pool in POOLS}
    others = (
        Tile("Effort cap", f"{cap:,}", figures.effort_unit(scene, cap), share=4),
        *(Tile(f"{pool.capitalize()} defense", defenses[pool], share=5) for pool in POOLS),
        Tile("Armor", str(character.armor), f"slows {slows}" if slows else "", share=4),
        Tile("XP", now=str(character.xp) if current else "", share=3),
    )
    used = character.recoveries_used if current else 0
    state = character.state if current else ""
    return (
        Tiles(tuple(pools)),
        Tiles(others, 14),
        _tracks(scene, recovery.slots(character), used, state, character.steps),
    )


def summary(scene: Scene, character: Character, masthead: Masthead, current: bool) -> Document:
    trained = [
        Line(
            spaced(skill).capitalize(),
            ", ".join(why.partition(" (")[0] for _, why in terms),
            signed(figures.total(terms)),
        )
        for skill, terms in figures.trainings(character)
    ]
    body = (
        *parts.section("Attacks", parts.lines(figures.attacks(scene, character)), "before effort"),
        *parts.section("Skills and struggles", trained),
        *parts.items(character, item_figure, current, f"cypher limit {character.type.cyphers}"),
        *parts.section("Abilities", parts.lines(abilities(character).entries), "cost before edge"),
        *parts.section("Sentence", parts.lines(one for one in sentence(character).entries if one.text)),
        *parts.remarks(character),
    )
    top = (
        replace(masthead, subtitle=dotted(character.sentence, f"tier {character.tier}")),
        *_figures(scene, character, current),
    )
    strip = (_odds(usual_bonuses(scene, character), "with the effort that edge makes free"), _rules_strip(scene))
    return Document(character.name, (Band(top, size=SIZE), Band(body, 2, SIZE)), strip, notes=True)


def blank(scene: Scene) -> Document:
    top = (
        Masthead(scene.game.title),
        Ruled(("Name", "Player", "Descriptor, type and focus")),
        Tiles(tuple(Tile(pool.capitalize(), "", "Edge", "", boxes(30)) for pool in POOLS)),
        Tiles(tuple(Tile(label) for label in ("Effort cap", "Defenses", "Armor", "Tier", "XP")), 14),
        _tracks(scene, recovery.SLOTS, 0, "", ()),
    )
    rows = {"Attacks": 4, "Skills and struggles": 5, "Items": 5, "Abilities": 11, "Minor and major effects": 4}
    body = tuple(block for title, count in rows.items() for block in parts.empty(title, count))
    strip = (_odds({"Bonus": 0, "Trained": 3, "Specialized": 6}, ""), _rules_strip(scene))
    return Document("A blank sheet", (Band(top, size=SIZE), Band(body, 2, SIZE)), strip)


def party_row(scene: Scene, character: Character) -> tuple[str, ...]:
    return (
        *(f"{character.most(pool)} ({character.edge(pool)})" for pool in POOLS),
        str(character.armor),
        " / ".join(signed(figures.total(figures.defense(scene, character, pool))) for pool in POOLS),
        *(signed(figures.total(skills.standing(character, skill))) for skill in ("initiative", "perception")),
    )


def party_lines(scene: Scene, character: Character) -> tuple[Line, ...]:
    known = (f"{spaced(skill)} {signed(figures.total(terms))}" for skill, terms in figures.trainings(character))
    return Line("Skills", ", ".join(known)), Line("Abilities", ", ".join(one.name for one in character.abilities))


LAYOUT = PaperLayout(
    summary=summary, blank=blank, party_columns=PARTY_COLUMNS, party_row=party_row, party_lines=party_lines
)
