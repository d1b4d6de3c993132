"""What a GM's own catalogue entry must satisfy, beyond the types of its fields."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.effects import Effect
from rules.core.limits import check_values
from rules.cypher.catalogue import POOLS, Ability, CharacterType, Trait, words_of
from rules.refusal import Refusal, within
from rules.shared import names
from rules.words import MAX_NUMBER, listed


def _effects(entry: Trait) -> Iterator[Effect]:
    yield from entry.effects
    if isinstance(entry, Ability):
        for lasting in filter(None, (entry.lasting, entry.attack.leaves if entry.attack else None)):
            yield from lasting.effects


def check_entry(entry: Trait) -> Trait:
    check_values(entry)
    check_sense(entry)
    return replace(entry, name=names.tidy(entry.name))


def check_sense(entry: Trait) -> None:
    wants = [entry.wants] if isinstance(entry, Ability) and entry.wants else []
    asked = {f"${question.key}": question for question in (*entry.asks, *wants)}
    for question in asked.values():
        within(question.count, 1, len(question.options) or 10, f"The count of “{question.key}”")
    for effect in _effects(entry):
        for word in (word for word in (*effect.of, *effect.when) if word.startswith("$")):
            if word not in asked:
                raise Refusal(f"{word} stands for an answer, but nothing in `asks` has that key.")
            known, options = words_of(effect.kind), asked[word].options
            if word in effect.of and known and not (options and set(options) <= set(known)):
                raise Refusal(f"The options of {word} must be among {listed(known)}.")
    if isinstance(entry, CharacterType):
        for pool in POOLS:
            within(getattr(entry, pool), 1, MAX_NUMBER, pool.capitalize())
    if isinstance(entry, Ability):
        within(entry.cost, 0, MAX_NUMBER, "The cost")
        if entry.cost and not entry.pool:
            raise Refusal("An ability with a cost needs a `pool` to pay it from.")
