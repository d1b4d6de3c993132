"""The cards that a 19, a 20 or a 1 leaves (C7, C8)."""

from rules import conditions, foes, names
from rules.cards import CardKind, Reply
from rules.cypher.catalogue import Suggestion
from rules.cypher.records import Character, Foe
from rules.forms import Form, Scene
from rules.play import Play
from rules.table import Card, Condition, Option, Table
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
    amounts: dict[str, int] = {}
    facts = {}
    focus = character.focus
    own = (focus.minor if size == "minor" else focus.major) if focus and focus.on_attacks else None
    for suggestion in filter(None, (own, *USUAL[size])):
        variant = "focus" if suggestion is own else slug(suggestion.label)
        options.append(Option("effect", suggestion.label, suggestion.damage, variant))
        if suggestion.condition:
            facts[variant] = suggestion.condition
            amounts |= {f"{variant} rounds": suggestion.rounds or 0, f"{variant} loses": int(suggestion.loses_turn)}
    options.append(Option("effect", "Other", variant="other"))
    if size == "major":
        options.append(Option("action", "Act again"))
    prompt = f"{{who}} has a {size} effect on {{target}}."
    play.leave(
        Card(
            kind=f"{size}_effect",
            who=character.id,
            target=foe.id,
            prompt=prompt,
            options=tuple(options),
            amounts=amounts,
            facts=facts,
        )
    )


class EffectCard(CardKind):
    keys = ("text",)

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        return {"text": form.text("text", "", hint="Other effect", gm_only=True)}

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        assert option
        character, foe = play.table.get(card.who, Character), play.table.get(card.target, Foe)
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
            if label := card.facts.get(option.variant):
                rounds, loses = (card.amounts[f"{option.variant} {what}"] for what in ("rounds", "loses"))
                conditions.impose(play, foe.id, Condition(label=label, rounds=rounds or None, loses_turn=bool(loses)))


class ComplicationCard(CardKind):
    keys = ("text",)

    def applies(self, table: Table, card: Card) -> bool:
        return table.get(card.target, Character).state != "dead"

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        return {"text": form.text("text", "", hint="What goes wrong")}

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(card.target, Character)
        if option.id == "none":
            play.confide(f"Nothing comes of the 1 that {character.mention} rolled.")
        else:
            text = reply.get("text", "").strip()
            play.announce(f"A {mark('complication', 'bad')} for {character.mention}{f': {text}' if text else '.'}")
