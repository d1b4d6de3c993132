"""Skills, and what training is worth (C2)."""

from collections.abc import Iterable, Mapping, Set

from rules.core.effects import Effect
from rules.cypher.records import Character, Terms, Training
from rules.words import find, slug, spaced

STEP = 3
"""What training, help, a shield or a foe's level is worth."""

GROUPS = {
    "perception": ("sight", "smell", "noticing-details"),
    "social": ("pleasant-interaction", "persuasion", "etiquette", "deception", "intimidation", "being-believed"),
    "movement": ("climbing", "jumping", "running", "swimming", "balancing"),
}
ALIASES = {
    "sneaking": "stealth",
    "lying": "deception",
    "trickery": "deception",
    "pleasant": "pleasant-interaction",
    "positive": "pleasant-interaction",
    "positive-interaction": "pleasant-interaction",
    "charm": "pleasant-interaction",
    "knowledge": "lore",
    "understanding": "lore",
    "being-trusted": "being-believed",
    "navigating": "navigation",
}
AUTOMATIC = ("initiative", "might-defense", "speed-defense", "intellect-defense")
COMMON = (*GROUPS, *(member for group in GROUPS.values() for member in group), "stealth", "lore", "navigation")
_WIDER = {member: group for group in GROUPS for member in GROUPS[group]}
_WIDER |= {"wilderness-navigation": "navigation", "plains-direction": "navigation"}


def skill_id(text: str) -> str:
    return ALIASES.get(slug(text), slug(text))


def roll_name(pool: str, skill: str) -> str:
    return f"{pool.capitalize()} for {spaced(skill)}" if skill else pool.capitalize()


def circumstances(character: Character, switches: Mapping[str, str], *more: str) -> set[str]:
    """What holds for any roll of this character, as the `when` of an effect names it."""
    worn = any(item.kind == "armor" and item.in_use for item in character.items)
    return {"armored" if worn else "unarmored", *more, *(f"{name}={value}" for name, value in switches.items())}


def named_in(character: Character) -> list[str]:
    """The skills that something on the sheet mentions."""
    kinds = ("trained", "struggles")
    given = [skill_id(skill) for _, effect in character.effects() if effect.kind in kinds for skill in effect.of]
    return list(
        dict.fromkeys([*given, *character.skills, *character.skill_bonuses, *filter(None, [character.daily_skill])])
    )


def resolve(character: Character, typed: str) -> str:
    """A skill that nobody has heard of is simply untrained."""
    if not typed.strip():
        return ""
    from rules.cypher.character.skill_names import CONDITION, members

    known = [(skill, skill) for skill in (*named_in(character), *COMMON, *AUTOMATIC)]
    if found := find(typed, [*known, *ALIASES.items()]):
        # "Disguise" is the plain skill, and no short name for "disguise when in town".
        plain, *condition = CONDITION.split(spaced(found), maxsplit=1)
        return skill_id(typed) if condition and slug(plain) == slug(typed) else found
    # An import files "Rowing or diving" under each of its members, and the whole name still finds them.
    parts = [skill_id(member) for member in members(spaced(typed))]
    return parts[0] if parts and set(parts) <= set(named_in(character)) else skill_id(typed)


def with_groups(skills: Iterable[str]) -> set[str]:
    ids = {skill_id(skill) for skill in skills if skill}
    return ids | {_WIDER[skill] for skill in ids if skill in _WIDER}


def training(
    character: Character, effects: Iterable[tuple[str, Effect]], circumstances: Set[str], knack: str = ""
) -> Terms:
    """What training and struggling add to a roll. `knack` names one more source of training."""
    sources: dict[str, list[str]] = {"trained": [], "struggles": [], "never_trained": []}
    if knack:
        sources["trained"].append(knack)
    for source, effect in effects:
        if effect.kind in sources and effect.holds(circumstances) and circumstances & set(map(skill_id, effect.of)):
            sources[effect.kind].append(source)
    trained = list(dict.fromkeys(sources["trained"]))
    count = len(trained)
    for skill, level in character.skills.items():
        if skill not in circumstances:
            continue
        if level == "struggles":
            sources["struggles"].append(skill)
        else:
            count += 2 if level == "specialized" else 1
            trained.append(skill)
    if character.daily_skill in circumstances:
        count += 1
        trained.append("today's skill")
    parts = []
    if count and not sources["never_trained"]:
        parts.append((STEP * min(count, 2), f"{'specialized' if count > 1 else 'trained'} ({', '.join(trained)})"))
    if sources["struggles"]:
        parts.append((-STEP, f"struggling ({', '.join(dict.fromkeys(sources['struggles']))})"))
    return tuple(parts)


def bonuses(character: Character, circumstances: Set[str]) -> Terms:
    return tuple((bonus, spaced(skill)) for skill, bonus in character.skill_bonuses.items() if skill in circumstances)


def standing(character: Character, skill: str) -> Terms:
    """A skill as the sheet shows it."""
    now = circumstances(character, {}, *with_groups([skill]))
    return (*training(character, character.effects(), now), *bonuses(character, now))


def raised(level: Training | None) -> Training | None:
    """One more training on top of what the sheet's own list has."""
    if level == "struggles":
        return None
    return "specialized" if level else "trained"
