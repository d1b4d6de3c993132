"""Making a character, and filling in or changing the sentence later (C18)."""

from typing import Literal, Protocol, cast

from msgspec.structs import replace

from rules.core.action import Action, Pc
from rules.core.facts import Fact, people
from rules.core.play import GameRules, Play
from rules.core.table import Item, Reach, Size
from rules.cypher.catalogue import POOLS, SIZES, Ability, Catalogue, Pool, Trait
from rules.cypher.character import skills, tiers, traits
from rules.cypher.library import library_of
from rules.cypher.records import Character
from rules.refusal import Refusal, within
from rules.shared import names, roster
from rules.shared.belongings import ability_uses, items
from rules.words import MAX_NUMBER, folded, listed, mark, one_of, slug, spaced

POINTS = 6


class _Catalogued(Protocol):
    catalogue: Catalogue


def catalogue_of(game: GameRules, own: Catalogue | None = None) -> Catalogue:
    """The game's catalogue, with one-off entries in front."""
    known = cast(_Catalogued, game).catalogue
    if own is None:
        return known
    for entry in (*own.types, *own.descriptors, *own.foci, *own.abilities):
        names.tidy(entry.name)
    return Catalogue(**{shelf: getattr(own, shelf) + getattr(known, shelf) for shelf in known.__struct_fields__})


def everything(game: GameRules, own: Catalogue | None = None) -> Catalogue:
    """As `catalogue_of`, with the GM's library behind it."""
    return tiers.with_library(catalogue_of(game, own), library_of(game))


def _check_keys(typed: dict[str, str], among: list[Trait]) -> None:
    asked = [question.key for trait in among for question in trait.asks]
    unasked = [key for key in typed if key not in asked]
    if unasked:
        hint = f": the choices are {listed(asked)}" if asked else ""
        raise Refusal(f"Nothing here asks for “{unasked[0]}”{hint}.")


def weapon_from(text: str) -> Item:
    """'Maul:heavy', 'Longbow:medium:bow', or just a size."""
    name, *marks = (part.strip() for part in text.split(":"))
    weapon = Item(name=name, kind="weapon")
    if not marks and folded(name) in SIZES:
        marks = [name]
    for word in marks:
        known = one_of(word, (*SIZES, "melee", "ranged", "bow"), "weapon size or reach")
        weapon = (
            replace(weapon, size=cast(Size, known)) if known in SIZES else replace(weapon, reach=cast(Reach, known))
        )
    return weapon


class AddCharacter(Action, frozen=True, kw_only=True):
    """Add a character. Further keys answer what the descriptor, focus and abilities ask."""

    verb = "pc"
    words = ("name",)

    name: str
    type: str
    descriptor: str = ""
    focus: str = ""
    points: tuple[int, ...] = (2, 2, 2)
    edge: Pool | None = None
    abilities: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    armor: int = 0
    shield: bool = False
    player: str = ""
    own: Catalogue | None = None
    """One-off entries, which no typed line can give."""
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        catalogue, whole = catalogue_of(play.game, self.own), everything(play.game, self.own)
        character = self._of_type(catalogue)
        if self.descriptor:
            descriptor = traits.entry(catalogue.descriptors, self.descriptor, "descriptor", whole.descriptors)
            character = traits.with_descriptor(character, descriptor, self.extras)
        if self.focus:
            focus = traits.entry(catalogue.foci, self.focus, "focus", whole.foci)
            character = traits.with_focus(character, focus, whole, self.extras)
        within(len(self.abilities), 0, int(play.switch("starting_abilities")), "The number of starting abilities")
        offered = (*(self.own.abilities if self.own else ()), *traits.open_to(catalogue, character.type.name))
        focus_name = character.focus.name if character.focus else ""
        listed_too = tiers.allowed(catalogue, library_of(play.game), character.type.name, focus_name, 1)
        for name in self.abilities:
            ability = traits.entry(offered, name, f"{character.type.name} ability", listed_too)
            character = traits.with_ability(character, ability, self.extras)
        _check_keys(self.extras, character.traits())
        roster.join(play, character, detail=character.sentence)

    def _of_type(self, catalogue: Catalogue) -> Character:
        kind = traits.entry(catalogue.types, self.type, "type")
        if len(self.points) != len(POOLS) or min(self.points) < 0 or sum(self.points) != POINTS:
            given = ",".join(map(str, self.points))
            raise Refusal(f"Share exactly {POINTS} points among Might, Speed and Intellect, as in 2,2,2; not {given}.")
        if self.edge and self.edge not in kind.edges:
            edges = listed((pool.capitalize() for pool in kind.edges), "or") or "no pool"
            raise Refusal(f"The {kind.name} type has its edge in {edges}, not {self.edge.capitalize()}.")
        might, speed, intellect = (getattr(kind, pool) + more for pool, more in zip(POOLS, self.points, strict=True))
        character = Character(
            name=self.name,
            player=self.player,
            type=kind,
            items=self._kit(),
            might=might,
            max_might=might,
            speed=speed,
            max_speed=speed,
            intellect=intellect,
            max_intellect=intellect,
        )
        if kind.edges:
            character = replace(character, **{f"{self.edge or kind.edges[0]}_edge": 1})
        kind = traits.answered(character, kind, self.extras)
        return replace(traits.endow(character, kind), type=kind)

    def _kit(self) -> tuple[Item, ...]:
        wanted = [weapon_from(text) for text in self.weapons]
        if within(self.armor, 0, 3, "Worn armor"):
            wanted.append(Item(name=f"{SIZES[self.armor - 1]} armor", kind="armor", armor=self.armor))
        if self.shield:
            wanted.append(Item(name="shield", kind="shield"))
        kit: tuple[Item, ...] = ()
        for item in wanted:
            kit += (items.named_apart(kit, item),)
        return kit

    @property
    def label(self) -> str:
        return "new character"


def _store(play: Play, character: Character, deed: str) -> None:
    play.put(character)
    play.game.recount(play, character.id)
    play.announce(f"{character.mention} {deed}.", kind="story")


class Choose(Action, frozen=True, kw_only=True):
    """Give a character another type, descriptor or focus (or none), or answer again what the sheet asks."""

    verb = "choose"
    words = ("who",)

    who: Pc
    type: str = ""
    descriptor: str = ""
    focus: str = ""
    own: Catalogue | None = None
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        catalogue, typed = catalogue_of(play.game, self.own), self.extras
        whole = everything(play.game, self.own)
        if not (self.type or self.descriptor or self.focus or typed):
            raise Refusal("Say what to choose, as in focus=hunts.")
        if self.type:
            # The pools stay: they are the character's own by now, and the GM can edit them.
            kind = traits.entry(catalogue.types, self.type, "type")
            character = replace(character, type=traits.answered(character, kind, typed))
        if self.descriptor:
            descriptor = None
            if folded(self.descriptor) != "none":
                descriptor = traits.entry(catalogue.descriptors, self.descriptor, "descriptor", whole.descriptors)
            character = traits.with_descriptor(character, descriptor, typed)
        if self.focus:
            focus = None
            if folded(self.focus) != "none":
                focus = traits.entry(catalogue.foci, self.focus, "focus", whole.foci)
            character = traits.with_focus(character, focus, whole, typed)
        _check_keys(typed, character.traits())
        for old in character.traits():
            if any(question.key in typed for question in old.asks):
                character = _answer_again(character, old, typed)
        answers = "; ".join(filter(None, typed.values()))
        sentence = f"{character.sentence} ({answers})" if answers else character.sentence
        _store(play, character, f"is now {sentence}")

    @property
    def label(self) -> str:
        return "choice"


def _answer_again(character: Character, old: Trait, typed: dict[str, str]) -> Character:
    character = traits.endow(character, old, -1)
    new = traits.answered(character, old, typed)
    places = {place: new for place in ("type", "descriptor", "focus") if getattr(character, place) is old}
    abilities = tuple(new if ability is old else ability for ability in character.abilities)
    return replace(traits.endow(character, new), abilities=abilities, **places)


class Learn(Action, frozen=True, kw_only=True):
    """Add an ability from the catalogue or the library, or write one in by giving its text (and a cost and pool).

    With edit=yes it rewrites the text and cost of one on the sheet, which keeps its effects.
    uses=N per=fight, rest or day limits how often it can be used, and uses=0 lifts the limit.
    """

    verb = "learn"
    words = ("who", "ability")
    prose = True

    who: Pc
    ability: str
    text: str = ""
    cost: int = 0
    pool: Pool | None = None
    uses: int | None = None
    per: Literal["fight", "rest", "day"] | None = None
    edit: bool = False
    own: Catalogue | None = None
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        if self.cost and not self.pool:
            raise Refusal("An ability with a cost needs a pool to pay it from.")
        cost = within(self.cost, 0, MAX_NUMBER, "An ability's cost")
        only_the_limit = (self.uses is not None or self.per) and not (self.text or self.pool)
        is_on_sheet = any(slug(known.name) == slug(self.ability) for known in character.abilities)
        if self.edit or (only_the_limit and is_on_sheet):
            old = character.ability(self.ability)
            new = self._limited(old)
            if not only_the_limit:
                new = replace(new, text=self.text or old.text, cost=cost, pool=self.pool)
            abilities = tuple(new if known is old else known for known in character.abilities)
            _store(play, replace(character, abilities=abilities), f"reworks {old.name}")
            return
        if self.text or self.cost or self.pool or (only_the_limit and not self._is_catalogued(play)):
            ability = Ability(name=names.tidy(self.ability), text=self.text, cost=cost, pool=self.pool)
        else:
            ours = catalogue_of(play.game, self.own).abilities
            ability = traits.entry(ours, self.ability, "ability", everything(play.game).abilities)
        ability = self._limited(ability)
        _check_keys(self.extras, [ability])
        _store(play, traits.with_ability(character, ability, self.extras), f"learns {mark(ability.name, 'accent')}")
        play.add_fact(Fact("learns", people(character), words=(ability.name,)))

    def _is_catalogued(self, play: Play) -> bool:
        return any(slug(one.name).startswith(slug(self.ability)) for one in everything(play.game, self.own).abilities)

    def _limited(self, ability: Ability) -> Ability:
        if self.uses == 0:
            return replace(ability, uses=None, per=None, used=0)
        if self.uses is None and self.per is None:
            return ability
        limited = ability_uses.limited(ability, self.uses or ability.uses, self.per or ability.per)
        return replace(limited, used=min(limited.used, limited.uses or 0))


class Forget(ability_uses.ForgetAbility, frozen=True):
    """Take an ability off a sheet."""

    def remove(self, play: Play, ability: Ability) -> None:
        """What it gave to pools and edges goes with it."""
        play.put(traits.without_ability(play.table.get(self.who, Character), ability))
        play.game.recount(play, self.who)


class Train(Action, frozen=True, kw_only=True):
    """Add a skill to a sheet, beside those that the sentence gives."""

    verb = "skill"
    words = ("who", "skill")
    prose = True

    who: Pc
    skill: str
    level: Literal["trained", "specialized", "struggles", "none"] = "trained"
    bonus: int | None = None
    """Added to its rolls, beside the training."""

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        skill = skills.skill_id(names.tidy(self.skill))
        known = {other: level for other, level in character.skills.items() if other != skill}
        if self.level != "none":
            known[skill] = self.level
        deed = {"none": "drops the skill", "struggles": "struggles with"}.get(self.level, f"is {self.level} in")
        told = f"{deed} {spaced(skill)}"
        bonuses = dict(character.skill_bonuses)
        if self.bonus:
            bonuses[skill] = self.bonus
            extra = f"{self.bonus:+} on its rolls"
            told = f"is untrained in {spaced(skill)}, with {extra}" if self.level == "none" else f"{told}, with {extra}"
        elif self.bonus == 0 or self.level == "none":
            bonuses.pop(skill, None)
        _store(play, replace(character, skills=known, skill_bonuses=bonuses), told)
