"""Putting descriptors, foci and abilities on a sheet, and taking them off (C18 to C22)."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.core.form import Form
from rules.cypher.catalogue import POOLS, Ability, Catalogue, Focus, Question, Trait
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.words import counted, folded, one_of, pick, slug

T = TypeVar("T", bound=Trait)


def entry(entries: Sequence[T], name: str, what: str, with_library: Sequence[T] = ()) -> T:
    """Whatever a name or its start means among `entries`, it means that whether or not there is a library."""
    try:
        return pick(name, ((known.name, known) for known in entries), what)
    except Refusal:
        return pick(name, ((known.name, known) for known in (*entries, *with_library)), what)


def options(character: Character, trait: Trait, question: Question) -> tuple[str, ...]:
    """The answers open to this character; none means free text."""
    if any(effect.kind == "first_edge" and f"${question.key}" in effect.of for effect in trait.effects):
        return tuple(pool for pool in POOLS if character.edge(pool) == 0) or question.options
    return question.options


def ask(form: Form, character: Character | None, trait: Trait, question: Question) -> str:
    """The fields for one question, and its answer as a line would give it. A `character` narrows the options."""
    key, given = f"answer {question.key}", trait.answers.get(question.key, ())
    known = options(character, trait, question) if character else question.options
    if not known:
        hint = "with a comma between" if question.count > 1 else ""
        return form.text(key, question.label, ", ".join(given), hint=hint)
    picked: list[str] = []
    for place in range(min(question.count, len(known))):
        left = [option for option in known if option not in picked]
        usual = given[place] if place < len(given) else ""
        picked.append(form.word(f"{key} {place}", "and" if place else question.label, left, usual, menu=True))
    return ",".join(picked)


def answered(character: Character, trait: T, typed: Mapping[str, str]) -> T:
    """The trait with its questions answered. One answer out of a list is the first unless given."""
    answers = dict(trait.answers)
    for question in trait.asks:
        text, known = typed.get(question.key, "").strip(), options(character, trait, question)
        if not text:
            if known and question.count == 1:
                answers.setdefault(question.key, known[:1])
            continue
        words = [text] if question.prose else [word.strip() for word in text.split(",") if word.strip()]
        words = [one_of(word, known, f"choice for {trait.name} called") if known else word for word in words]
        if len(set(map(folded, words))) < len(words) or len(words) > question.count:
            raise Refusal(f"{trait.name} takes {counted(question.count, 'different choice')}, not “{text}”.")
        answers[question.key] = tuple(words)
    return replace(trait, answers=answers)


def endow(character: Character, trait: Trait, sign: int = 1) -> Character:
    """Add (or take back) what a trait gives to pools and edges. It is stored, so it counts once."""
    for effect in trait.in_force():
        fields = {"pool": ("{}", "max_{}"), "edge": ("{}_edge",), "first_edge": ("{}_edge",)}.get(effect.kind, ())
        for name in (field.format(pool) for field in fields for pool in effect.of if pool in POOLS):
            now = getattr(character, name)
            if effect.kind == "first_edge":
                value = max(now, 1) if sign > 0 else now - 1
            else:
                value = now + sign * effect.amount
            character = replace(character, **{name: max(value, 0)})
    return character


def with_ability(character: Character, ability: Ability, typed: Mapping[str, str]) -> Character:
    if any(folded(known.name) == folded(ability.name) for known in character.abilities):
        raise Refusal(f"{character.name} already has {ability.name}.")
    ability = answered(character, ability, typed)
    return replace(endow(character, ability), abilities=(*character.abilities, ability))


def without_ability(character: Character, ability: Ability) -> Character:
    kept = tuple(known for known in character.abilities if known != ability)
    return replace(endow(character, ability, -1), abilities=kept)


def with_descriptor(character: Character, descriptor: Trait | None, typed: Mapping[str, str]) -> Character:
    if character.descriptor:
        character = endow(character, character.descriptor, -1)
    descriptor = descriptor and answered(character, descriptor, typed)
    return replace(endow(character, descriptor) if descriptor else character, descriptor=descriptor)


def with_focus(character: Character, focus: Focus | None, catalogue: Catalogue, typed: Mapping[str, str]) -> Character:
    if character.focus:
        for ability in granted(character):
            character = without_ability(character, ability)
        assert character.focus
        character = endow(character, character.focus, -1)
    if focus:
        focus = answered(character, focus, typed)
        character = endow(character, focus)
        for name in focus.grants:
            if all(slug(known.name) != slug(name) for known in character.abilities):
                character = with_ability(character, ability_named(catalogue, name), typed)
    return replace(character, focus=focus)


def ability_named(catalogue: Catalogue, name: str) -> Ability:
    """A focus gives whole names, which need no search through a library's thousand."""
    spelled_so = [ability for ability in catalogue.abilities if ability.name == name]
    return spelled_so[0] if spelled_so else entry(catalogue.abilities, name, "ability")


def granted(character: Character) -> list[Ability]:
    """The abilities that came with the focus."""
    names = set(map(slug, character.focus.grants)) if character.focus else set()
    return [ability for ability in character.abilities if slug(ability.name) in names]


def open_to(catalogue: Catalogue, type_name: str) -> tuple[Ability, ...]:
    own = {slug(name) for known in catalogue.types if known.name == type_name for name in known.abilities}
    return tuple(
        ability
        for ability in catalogue.abilities
        if slug(type_name) in map(slug, ability.types) or slug(ability.name) in own
    )


def unfinished(character: Character, starting_abilities: int) -> list[str]:
    """What has been left for later."""
    left = []
    if not character.descriptor:
        left.append("descriptor")
    if not character.focus:
        left.append("focus")
    if (short := starting_abilities - len(character.abilities) + len(granted(character))) > 0:
        left.append(counted(short, "ability", "abilities"))
    for trait in character.traits():
        waiting = [ask for ask in trait.asks if not ask.prose and len(trait.answers.get(ask.key, ())) < ask.count]
        left += [f"{trait.name}: {ask.label.lower()}" for ask in waiting]
    return left
