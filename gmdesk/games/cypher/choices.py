"""Fields that the builder and the sheet share: picking from the catalogue, one-offs, and what an entry asks."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from rules.core.effects import Effect
from rules.core.form import Choice, Form
from rules.cypher.catalogue import POOLS, Ability, Catalogue, CharacterType, Focus, Pool, Suggestion, Trait
from rules.cypher.character import skills, traits
from rules.cypher.records import Character
from rules.words import dotted, listed, shortened, spaced

T = TypeVar("T", bound=Trait)
LATER, OWN = "", "\twritten in"
MOST_TOLD = 300
"""Characters of a description. The sheet and the library have all of it."""


class Picker:
    """Collects the one-offs and the answers of one form."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self.answers: dict[str, str] = {}
        self._own: dict[str, Any] = {}
        """What was picked or written, by shelf. The action takes these very entries, whatever else starts so."""
        self._written: list[Trait] = []

    @property
    def own(self) -> Catalogue | None:
        return Catalogue(**self._own) if self._own else None

    def entry(self, key: str, label: str, among: Sequence[T], kind: type[T], default: str = "") -> T | None:
        """A menu of entries, with the chosen one's text beneath. A type cannot be left for later."""
        choices = [Choice(one.name, dotted(one.name, getattr(one, "price", "")), one.text) for one in among]
        later = [] if kind is CharacterType else [Choice(LATER, "Choose later")]
        name = self.form.choose(key, label, [*later, *choices, Choice(OWN, "Write one in…")], default, menu=True)
        picked = next((one for one in among if one.name == name), None)
        if name == OWN:
            picked = _written(self.form, f"{key} ", kind)
            self._written.append(picked)
        if picked:
            shelf = {CharacterType: "types", Focus: "foci", Ability: "abilities"}.get(kind, "descriptors")
            self._own[shelf] = (*self._own.get(shelf, ()), picked)
        return picked

    def explain(self, trait: Trait | None, character: Character | None = None) -> None:
        """Its text, and its questions. `character` narrows the options to what would help them."""
        if trait and trait not in self._written:
            text = shortened(trait.text, MOST_TOLD)
            self.form.say(f"{text} ({given})" if (given := gifts(trait)) else text, beside=True)
        self.form.new_row()
        if trait:
            self.questions(trait, character)

    def questions(self, trait: Trait, character: Character | None = None) -> None:
        for question in (question for question in trait.asks if question.key not in self.answers):
            self.answers[question.key] = traits.ask(self.form, character, trait, question)
            self.form.new_row()


def _label(word: str) -> str:
    if word.startswith("$"):
        return "your choice"
    return word.capitalize() if word in POOLS else spaced(word)


def gifts(trait: Trait) -> str:
    """What an entry adds to the numbers, where its text leaves that out."""
    if isinstance(trait, CharacterType):
        return "/".join(str(getattr(trait, pool)) for pool in POOLS)
    if isinstance(trait, Ability):
        return ""
    wordings = {"pool": "{of} +{amount}", "edge": "{of} edge +{amount}", "armor": "armor +{amount}"}
    wordings |= {"trained": "trained in {of}", "struggles": "struggles with {of}"}

    def named(words: Iterable[str]) -> str:
        return ", ".join(map(_label, words))

    return dotted(
        *(
            wordings[one.kind].format(of=named(one.of), amount=one.amount).replace("+-", "−")
            for one in trait.effects
            if one.kind in wordings
        ),
        f"gives {listed(trait.grants)}" if isinstance(trait, Focus) and trait.grants else "",
    )


def cost(form: Form, prefix: str = "", now: Ability | None = None) -> tuple[int, Pool | None]:
    usual = now.pool if now and now.pool else ""
    pool = form.word(f"{prefix}pool", "Paid from", ("", *POOLS), usual, labels={"": "Nothing: always on"}, menu=True)
    if not pool:
        return 0, None
    return form.number(f"{prefix}cost", "Cost", now.cost if now else 1, 0, 999), cast(Pool, pool)


def _written(form: Form, prefix: str, kind: type[T]) -> T:
    fields: dict[str, Any] = {"name": form.text(f"{prefix}name", "", hint="Its name") or f"Unnamed {prefix.strip()}"}
    form.new_row()
    fields["text"] = form.text(f"{prefix}text", "Text", hint="What it does")
    form.new_row()
    if kind is CharacterType:
        fields |= {pool: form.number(prefix + pool, pool.capitalize(), 9, 1, 99) for pool in POOLS}
        return kind(**fields, edges=POOLS)  # type: ignore[call-arg]
    if kind is Ability:
        fields["cost"], fields["pool"] = cost(form, prefix)
        if fields["pool"]:
            return kind(**fields)
        form.new_row()
    effects = [
        Effect(kind="pool", of=(pool,), amount=form.number(prefix + pool, pool.capitalize(), 0, -9, 9))
        for pool in POOLS
    ]
    effects.append(Effect(kind="armor", amount=form.number(f"{prefix}armor", "Armor", 0, 0, 9)))
    effects = [effect for effect in effects if effect.amount]
    form.new_row()
    for effect, label in (("trained", "Trained in"), ("struggles", "Struggles")):
        typed = form.text(prefix + effect, label, hint="skills, with commas")
        if named := tuple(filter(None, map(skills.skill_id, typed.split(",")))):
            effects.append(Effect(kind=effect, of=named))
    if kind is Focus:
        form.new_row()
        for size in ("minor", "major"):
            if suggestion := form.text(prefix + size, f"{size.capitalize()} effect"):
                fields[size] = Suggestion(label=suggestion)
    return kind(**fields, effects=tuple(effects))
