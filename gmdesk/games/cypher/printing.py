"""A Cypher character on paper."""

from fractions import Fraction

from msgspec.structs import replace

from gmdesk.games.cypher import figures
from gmdesk.games.cypher.ornaments import Instrument
from gmdesk.games.cypher.sheet import abilities, item_figure, sentence
from gmdesk.model.reference import read_topics
from gmdesk.printing import parts
from gmdesk.printing.blocks import Band, Block, Document, Grid, Heading, Line, Masthead, Ruled, Tick, Tile, Tiles, boxes
from gmdesk.printing.layout import PaperLayout
from rules.core.scene import Scene
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character import effort, recoveries, skills, weapons
from rules.cypher.character.health import TRACK
from rules.cypher.foes import MAX_LEVEL
from rules.cypher.records import Character, Terms
from rules.cypher.rolls import planning
from rules.cypher.rolls.advancement import STEPS
from rules.cypher.rolls.attack import Attack
from rules.cypher.rolls.defense import Defend
from rules.views.preview import percent
from rules.words import shortened, signed, spaced

PARTY_COLUMNS = (
    *(f"{pool.capitalize()}\n(edge)" for pool in POOLS),
    "Armor",
    "Defenses\nM / S / I",
    "Initiative",
    "Perception",
)
SIZE = 9
LEVELS = range(1, MAX_LEVEL + 1)
_RULES = read_topics("cypher", "rules.toml")
_TRAININGS = {skills.STEP: "trained", 2 * skills.STEP: "specialized", -skills.STEP: "struggling"}


def _odds(title: str, bonuses: dict[str, int], aside: str = "") -> Band:
    def chance(bonus: int, level: int) -> str:
        return percent(Fraction(sum(face + bonus >= skills.STEP * level for face in range(1, 21)), 20))

    header = ("Level (difficulty)", *(f"{level} ({skills.STEP * level})" for level in LEVELS))
    rows = [(f"{name} {signed(bonus)}", *(chance(bonus, level) for level in LEVELS)) for name, bonus in bonuses.items()]
    return Band((Heading(title, aside), Grid((header, *rows))), size=parts.STRIP_SIZE)


def _odds_of_training(scene: Scene, title: str = "The odds") -> Band:
    return _odds(title, {"Untrained": 0, "Trained": skills.STEP, "Specialized": 2 * skills.STEP})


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


def _tracks(scene: Scene, slots: tuple[recoveries.Slot, ...], used: int, state: str, steps: tuple[str, ...]) -> Tiles:
    die = "1d6 + tier" if scene.switches["recovery"] == "d6_plus_tier" else "1d6"
    states = TRACK[1:] if scene.switches["damage_track"] == "yes" else TRACK[-1:]
    return Tiles(
        (
            Tile(
                f"Recoveries, {die}", ticks=tuple(Tick(one.name, at < used) for at, one in enumerate(slots)), share=14
            ),
            Tile("Damage track", ticks=tuple(Tick(one, one == state) for one in states), share=10),
            Tile("Steps to the next tier", ticks=tuple(Tick(step, step in steps) for step in STEPS), share=10),
        )
    )


def _pool(scene: Scene, character: Character, pool: Pool, current: bool) -> Tile:
    defense = signed(figures.total(figures.defense(scene, character, pool)))
    return Tile(
        pool.capitalize(),
        str(character.most(pool)),
        f"Edge {character.edge(pool)}\nDefense {defense}",
        str(character.points(pool)) if current else "",
        boxes(character.most(pool), character.missing().get(pool, 0) if current else 0),
        form="dial",
    )


def _figures(scene: Scene, character: Character, current: bool) -> tuple[Block, ...]:
    cap = effort.cap(character, scene.switches)
    slows = effort.surcharge(character, scene.switches)
    others = (
        Tile("Tier", str(character.tier), share=3),
        Tile("Effort cap", f"{cap:,}", figures.effort_unit(scene, cap), share=4),
        Tile("Armor", str(character.armor), f"slows {slows}" if slows else "", share=4),
        Tile("XP", now=f"{character.xp:,}" if current else "", share=5),
        parts.money(scene, character.money if current else None, share=6),
    )
    used = character.recoveries_used if current else 0
    state = character.state if current else ""
    return (
        Tiles(tuple(_pool(scene, character, pool, current) for pool in POOLS), 20),
        Tiles(others, 13),
        _tracks(scene, recoveries.slots(character), used, state, character.steps),
    )


def _skill(character: Character, skill: str, terms: Terms) -> Line:
    """It says how well the skill is known, and leaves out where that came from."""
    bonuses = skills.bonuses(character, skills.with_groups([skill]))
    words = [_TRAININGS[term[0]] for term in terms if term not in bonuses]
    if bonuses:
        words.append(f"{signed(figures.total(bonuses))} bonus")
    return Line(spaced(skill).capitalize(), ", ".join(words), signed(figures.total(terms)))


def summary(scene: Scene, character: Character, masthead: Masthead, current: bool) -> Document:
    trained = (_skill(character, skill, terms) for skill, terms in figures.trainings(character))
    known = parts.abilities(abilities(scene, character).entries, character.abilities, current)
    body = (
        *parts.section("Attacks", parts.lines(figures.attacks(scene, character)), "before effort"),
        *parts.section("Skills and struggles", trained, "on the roll"),
        *parts.section("Abilities", known, "cost before edge"),
        *parts.items(character, item_figure, current, f"cypher limit {character.type.cyphers}"),
        *parts.section("Who you are", parts.lines(one for one in sentence(character).entries if one.text)),
        *parts.remarks(character),
    )
    top = (
        replace(masthead, subtitle=character.sentence),
        *_figures(scene, character, current),
    )
    strip = (
        _odds("Odds and rules", usual_bonuses(scene, character), "with the effort that edge makes free"),
        parts.rules_strip(scene, _RULES),
    )
    return Document(character.name, (Band(top, size=SIZE), Band(body, 2, SIZE)), strip, notes=True, shrinks=24)


def blank(scene: Scene) -> Document:
    pools = (Tile(pool.capitalize(), "", "Edge ____\nDefense ____", "", boxes(30), form="dial") for pool in POOLS)
    top = (
        Masthead(scene.game.title, blanks=("Name", "Player", "Descriptor, type and focus")),
        Tiles(tuple(pools)),
        Tiles(tuple(Tile(label) for label in ("Tier", "Effort cap", "Armor", "XP", "Money")), 13),
        _tracks(scene, recoveries.SLOTS, 0, "", ()),
    )
    body = (
        *parts.empty("Attacks", 3, "Weapon or ability", "To hit", "Damage"),
        *parts.empty("Skills and struggles", 4, "Skill", "Bonus"),
        *parts.empty("Items and cyphers", 5, "Item", "Level", "Uses"),
        *parts.empty("Abilities", 11, "Name and effect", "Cost", "Uses"),
        Heading("Effects of your focus"),
        Ruled(("Minor, on a 19", "Major, on a 20", "")),
    )
    strip = (_odds_of_training(scene, "Odds and rules"), parts.rules_strip(scene, _RULES))
    return Document("A blank sheet", (Band(top, size=SIZE), Band(body, 2, SIZE, whole=220)), strip)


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
    summary=summary,
    blank=blank,
    party_columns=PARTY_COLUMNS,
    party_row=party_row,
    party_lines=party_lines,
    item_figure=item_figure,
    odds=_odds_of_training,
    look=Instrument(),
)
