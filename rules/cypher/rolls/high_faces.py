"""The cards that a 19, a 20 or a 1 leaves (C7, C8)."""

from typing import Any, ClassVar, Literal

from rules.core.action import Action, Enemy, Pc
from rules.core.form import Choice, Form
from rules.core.log import Opening
from rules.core.notebook import COMPLICATIONS
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Condition, Option, Table
from rules.cypher import zones
from rules.cypher.catalogue import Suggestion
from rules.cypher.records import Character, Foe
from rules.refusal import Refusal
from rules.shared import conditions, foe_health, foes, names, turns
from rules.shared.cards import CardKind, Reply
from rules.words import mark, slug

EXTRA_DAMAGE = {"minor": 3, "major": 4}
USUAL = {
    "minor": (
        Suggestion(label="Knock back", pushes=True),
        Suggestion(label="Distract", condition="distracted", rounds=1),
    ),
    "major": (
        Suggestion(label="Knock down", condition="prone"),
        Suggestion(label="Stun", condition="stunned", rounds=1, loses_turn=True),
    ),
}


def leave_card(play: Play, character: Character, foe: Foe, size: str, past_armor: int) -> None:
    """`past_armor` is the plain hit less armor, which may be below 0."""
    extra = EXTRA_DAMAGE[size]
    options = [Option("damage", f"+{extra} damage", max(past_armor + extra, 0) - max(past_armor, 0))]
    suggestions = {}
    focus = character.focus
    if focus and focus.on_attacks and (own := focus.minor if size == "minor" else focus.major):
        suggestions["focus"] = own
    suggestions |= {slug(usual.label): usual for usual in USUAL[size]}
    options += [Option("effect", one.label, one.damage, variant) for variant, one in suggestions.items()]
    options.append(Option("effect", "Other", variant="other"))
    if size == "major":
        options.append(Option("action", "Act again"))
    kind = MinorEffectCard if size == "minor" else MajorEffectCard
    play.leave(kind(who=character.id, target=foe.id, options=tuple(options), suggestions=suggestions))


class EffectCard(CardKind, frozen=True, kw_only=True):
    suggestions: dict[str, Suggestion] = {}
    """What each `effect` option does, by its variant."""

    size: ClassVar[str]
    keys = ("text",)

    def applies(self, table: Table) -> bool:
        return table.get(self.target, Foe).state != "fled"

    def offered(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        """Nothing more can be done to a foe that has fallen."""
        if not table.get(self.target, Foe).out:
            return self.options
        again = (option for option in self.options if option.id == "action")
        return (*again, Option("effect", "Tell how it falls", variant="other"))

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"text": form.text("text", "", hint="Other effect", gm_only=True)}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character, foe = play.table.get(self.who, Character), play.table.get(self.target, Foe)
        text = reply.get("text", "").strip()
        if option.id == "action":
            turns.act_again(play, character.id)
            play.announce(f"{character.mention} {mark('acts again', 'accent')}.")
        elif option.id == "damage":
            play.announce(f"{character.mention} deals {mark(option.label, 'accent')} to {foe.mention}.")
            foe_health.hurt(play, foe, option.amount, f"{option.label} from {character.name}")
        elif option.variant == "other" and not (text or foe.out):
            play.announce(f"{character.mention} takes another effect on {foe.mention}, to be agreed with the GM.")
            play.amend_last_line(opening=Opening(character.id, foe.id, self.size))
        else:
            _take_effect(play, character, foe, self.suggestions.get(option.variant), text)


def _take_effect(play: Play, character: Character, foe: Foe, chosen: Suggestion | None, text: str) -> None:
    """One that is suggested, or else one in the GM's own words."""
    if text:
        conditions.impose(play, foe.id, Condition(label=names.tidy(text)))
        play.announce(f"{character.mention} leaves {foe.mention} {mark(text, 'accent')}.")
        return
    if chosen and chosen.condition:
        rounds = chosen.rounds or None
        left = Condition(label=chosen.condition, rounds=rounds, loses_turn=chosen.loses_turn, pins=chosen.pins)
        conditions.impose(play, foe.id, left)
    if foe.out and not chosen:
        play.announce(f"{character.mention} finishes {foe.mention} in style.")
        return
    what = f": {mark(chosen.label.lower(), 'accent')}" if chosen else ""
    play.announce(f"{character.mention} takes the effect on {foe.mention}{what}.")
    if chosen and chosen.damage:
        foe_health.hurt(play, play.table.get(foe.id, Foe), chosen.damage, "past armor")
    if chosen and chosen.pushes:
        zones.push(play, foe.id, character.id)


class GiveEffect(Action, frozen=True, kw_only=True):
    """Put a character's effect on a foe, as after a 19 or 20 on a defense: a choice=, or a condition's text=."""

    verb = "effect"
    words = ("who", "foe", "choice")
    who: Pc
    foe: Enemy
    choice: Literal["knock-back", "distract", "knock-down", "stun"] | None = None
    text: str = ""

    def apply(self, play: Play) -> None:
        if not (self.choice or self.text.strip()):
            raise Refusal("Say which effect: knock-back, distract, knock-down, stun, or text= for your own.")
        character = play.table.get(self.who, Character)
        foes.engage(play, self.foe)
        known = {slug(usual.label): usual for usual in (*USUAL["minor"], *USUAL["major"])}
        _take_effect(play, character, play.table.get(self.foe, Foe), known.get(self.choice or ""), self.text.strip())
        play.amend_last_line(opening=Opening(self.who, self.foe, ""))


def effect_form(form: Form, opening: Opening) -> Action:
    suggested = USUAL["minor"] if opening.size == "minor" else (*USUAL["major"], *USUAL["minor"])
    choices = [*(Choice(slug(one.label), one.label) for one in suggested), Choice("other", "Other")]
    choice: Any = form.choose("choice", "Effect", choices, "other" if form.picks.get("text") else choices[0].value)
    form.new_row()
    text = form.text("text", "Other", hint="A condition")
    if choice != "other":
        return GiveEffect(who=opening.who, foe=opening.foe, choice=choice)
    if not text.strip():
        raise Refusal("Write the condition that it leaves.")
    return GiveEffect(who=opening.who, foe=opening.foe, text=text)


class MinorEffectCard(EffectCard, frozen=True, kw_only=True, tag="minor_effect"):
    prompt: str = "{who} has a minor effect on {target}."
    size = "minor"


class MajorEffectCard(EffectCard, frozen=True, kw_only=True, tag="major_effect"):
    prompt: str = "{who} has a major effect on {target}."
    size = "major"


class ComplicationCard(CardKind, frozen=True, kw_only=True, tag="complication"):
    prompt: str = "{target} rolled a 1. Does something go wrong?"
    options: tuple[Option, ...] = (Option("complication", "Complication"), Option("none", "Let it pass"))

    keys = ("text",)
    draws = COMPLICATIONS

    def applies(self, table: Table) -> bool:
        return table.get(self.target, Character).state != "dead"

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"text": form.text("text", "", hint="What goes wrong")}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(self.target, Character)
        if option.id == "none":
            play.confide(f"Nothing comes of the 1 that {character.mention} rolled.")
        else:
            text = reply.get("text", "").strip()
            play.announce(f"A {mark('complication', 'bad')} for {character.mention}{f': {text}' if text else '.'}")
