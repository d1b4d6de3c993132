"""The abilities that a new tier brings (C23)."""

from rules.core.form import Choice, Form
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.cypher.catalogue import Ability, Catalogue
from rules.cypher.character import tiers, traits
from rules.cypher.character.creation import Learn, catalogue_of, everything
from rules.cypher.library import library_of
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.shared import names, proposals
from rules.shared.cards import CardKind, Reply
from rules.words import dotted, shortened, slug, yes

MOST_TOLD = 320
"""Characters of a description on a card."""


def _unknown(character: Character, abilities: list[Ability]) -> list[Ability]:
    known = {slug(ability.name) for ability in character.abilities}
    return [ability for ability in abilities if slug(ability.name) not in known]


def learnable(game: GameRules, character: Character) -> list[Ability]:
    """What the type and the focus allow up to the character's tier, but for what is on the sheet."""
    focus = character.focus.name if character.focus else ""
    allowed = tiers.allowed(catalogue_of(game), library_of(game), character.type.name, focus, character.tier)
    return _unknown(character, allowed)


def _learn(play: Play, who: int, ability: Ability, picks: str = "") -> None:
    """`picks` answers the ability's first question, if it asks one."""
    answers = {question.key: picks for question in ability.asks[:1]}
    Learn(who=who, ability=ability.name, own=Catalogue(abilities=(ability,)), extras=answers).apply(play)


def bring_abilities(play: Play, character: Character) -> None:
    """The focus gives its fixed abilities at once. Each choice is a card."""
    catalogue, library, tier = catalogue_of(play.game), library_of(play.game), character.tier
    focus = tiers.list_for(library.focus_lists, character.focus.name if character.focus else "")
    for ability in _unknown(character, tiers.abilities_called(catalogue, library, focus.at(tier, fixed=True))):
        _learn(play, character.id, ability)
    if either := _unknown(character, tiers.abilities_called(catalogue, library, focus.at(tier, fixed=False))):
        prompt = f"{{who}} is tier {tier}, with a choice from the focus."
        play.leave(NewTierCard(who=character.id, prompt=prompt, among=tuple(either)))
    picks = tiers.list_for(library.type_lists, character.type.name).picks.get(tier, 1)
    for place in range(1, picks + 1):
        which = f" ({place} of {picks})" if picks > 1 else ""
        play.leave(NewTierCard(who=character.id, prompt=f"{{who}} is tier {tier}, with a new ability{which}."))


class NewTierCard(CardKind, frozen=True, kw_only=True, tag="new_tier"):
    keys = ("ability", "text", "library", "picks", "propose")

    among: tuple[Ability, ...] = ()
    """The either-or of a focus. They are copies, so that the card needs no library."""

    def _offered(self, game: GameRules, character: Character) -> list[Ability]:
        return _unknown(character, list(self.among)) if self.among else learnable(game, character)

    def ask(self, form: Form, scene: Scene) -> Reply:
        character = scene.table.get(self.who, Character)
        offered = {one.name: one for one in self._offered(scene.game, character)}
        choices = [Choice(one.name, dotted(one.name, one.price), one.text) for one in offered.values()]
        if not form.for_players:
            choices.append(Choice("", "Write one in"))
        elif not self.among:
            choices.append(Choice("", "Propose my own"))
        if not choices:
            raise Refusal("The next ability must be written in: ask the GM.")
        if picked := form.choose("ability", "", choices, choices[0].value, menu=True):
            ability = offered[picked]
            # With ability=, a whole name of the library's could be taken for the start of one of ours.
            reply = {"ability" if ability in catalogue_of(scene.game).abilities else "library": picked}
            if ability.asks:
                reply["picks"] = traits.ask(form, character, ability, ability.asks[0])
            form.say(shortened(ability.text, MOST_TOLD))
            # Without the break that follows a remark, the card's button stays on the same row.
            form.fields.pop()
            return reply
        name = form.text("name", "", hint="Name")
        reply = {"ability": name, "text": form.text("text", "", hint="What it does") or name}
        if form.for_players and not name:
            raise Refusal("Name the ability on a phone, or write it in with the GM.")
        return reply | {"propose": "yes"} if form.for_players else reply

    def caption(self, table: Table, reply: Reply) -> str:
        name = reply.get("library") or reply.get("ability", "")
        return f"{'Propose' if 'propose' in reply else 'Learn'} {shortened(name, 40)}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert self.who
        picks = reply.get("picks", "")
        if yes(reply.get("propose", "no"), "propose"):
            name = names.tidy(reply.get("ability", ""))
            play.leave(ProposedAbilityCard(who=None, target=self.who, name=name, text=reply.get("text", "")))
            play.announce(f"{play.table.get(self.who, Character).mention} proposes a new ability to the GM.", name)
        elif reply.get("library"):
            offered = tuple(self._offered(play.game, play.table.get(self.who, Character)))
            _learn(play, self.who, traits.entry(offered, reply["library"], "ability on offer called"), picks)
        elif reply.get("ability") and picks:
            _learn(play, self.who, traits.entry(everything(play.game).abilities, reply["ability"], "ability"), picks)
        elif reply.get("ability"):
            Learn(who=self.who, ability=reply["ability"], text=reply.get("text", "")).apply(play)
        else:
            raise Refusal("Say which ability, as ability=NAME, with text=… for one written in.")


class ProposedAbilityCard(CardKind, frozen=True, kw_only=True, tag="proposed_ability"):
    """A player's own words for a new tier's ability (T31)."""

    prompt: str = "{target} proposes a new ability."
    options: tuple[Option, ...] = proposals.ACCEPT_OR_NOT
    name: str
    text: str

    keys = ("ability", "text")

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"ability": form.text("name", "", self.name), "text": form.text("text", "", self.text)}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(self.target, Character)
        if option.id == "accept":
            Learn(who=character.id, ability=reply.get("ability", self.name), text=reply.get("text", self.text)).apply(
                play
            )
        else:
            play.leave(NewTierCard(who=character.id, prompt="{who} has a new ability to choose."))
            play.announce(f"The GM declines the ability that {character.mention} proposed.", self.name)
