"""The cards that a 19, a 20 or a 1 leaves (C7, C8)."""

from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Condition, Option, Table
from rules.cypher.catalogue import Suggestion
from rules.cypher.records import Character, Foe
from rules.shared import conditions, foes, names
from rules.shared.cards import CardKind, Reply
from rules.words import mark, slug

EXTRA_DAMAGE = {"minor": 3, "major": 4}
USUAL = {
    "minor": (Suggestion(label="Knock back"), Suggestion(label="Distract", condition="distracted", rounds=1)),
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

    keys = ("text",)

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"text": form.text("text", "", hint="Other effect", gm_only=True)}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character, foe = play.table.get(self.who, Character), play.table.get(self.target, Foe)
        text = reply.get("text", "").strip()
        if option.id == "action":
            play.announce(f"{character.mention} {mark('acts again', 'accent')}.")
        elif option.id == "damage":
            foes.hurt(play, foe, option.amount, f"{option.label} from {character.name}")
        elif text:
            conditions.impose(play, foe.id, Condition(label=names.tidy(text)))
            play.announce(f"{character.mention} leaves {foe.mention} {mark(text, 'accent')}.")
        else:
            what = "" if option.variant == "other" else f": {mark(option.label.lower(), 'accent')}"
            play.announce(f"{character.mention} takes the effect on {foe.mention}{what}.")
            if option.amount:
                foes.hurt(play, foe, option.amount, "past armor")
            chosen = self.suggestions.get(option.variant)
            if chosen and chosen.condition:
                left = Condition(label=chosen.condition, rounds=chosen.rounds or None, loses_turn=chosen.loses_turn)
                conditions.impose(play, foe.id, left)


class MinorEffectCard(EffectCard, frozen=True, kw_only=True, tag="minor_effect"):
    prompt: str = "{who} has a minor effect on {target}."


class MajorEffectCard(EffectCard, frozen=True, kw_only=True, tag="major_effect"):
    prompt: str = "{who} has a major effect on {target}."


class ComplicationCard(CardKind, frozen=True, kw_only=True, tag="complication"):
    prompt: str = "{target} rolled a 1. Does something go wrong?"
    options: tuple[Option, ...] = (Option("complication", "Complication"), Option("none", "Let it pass"))

    keys = ("text",)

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
