"""Levelling up when a goal is resolved (D10)."""

from rules import names
from rules.cards import CardKind, Reply
from rules.d4.creation import learn
from rules.d4.records import MAX_STAT, STATS, Ability, Character
from rules.forms import Form, Scene
from rules.game import Game
from rules.play import Play
from rules.table import Card, Option, Table
from rules.words import dotted, mark


def level_up(play: Play) -> None:
    for character in play.table.every(Character):
        if character.state != "dead":
            hp = character.hp + (character.hp > 0)
            after = play.put(character, level=character.level + 1, max_hp=character.max_hp + 1, hp=hp)
            text = f"{character.mention} reaches {mark(f'level {after.level}', 'good')}."
            play.announce(text, f"maximum health {character.max_hp} → {after.max_hp}", kind="story")
            play.leave(Card(kind="level_up", who=character.id, prompt=f"{{who}} is level {after.level}. Raise a stat."))


class LevelUpCard(CardKind):
    keys = ("ability",)

    def options(self, game: Game, table: Table, card: Card) -> tuple[Option, ...]:
        character = table.get(card.who, Character)
        low = [stat for stat in STATS if character.stat(stat) < MAX_STAT]
        raises = tuple(Option(stat, f"{stat.capitalize()} {character.stat(stat) + 1}", 1) for stat in low)
        return raises or (Option("none", "No stat can rise"),)

    def ask(self, form: Form, scene: Scene, card: Card) -> Reply:
        return {"ability": form.text("ability", "", hint="New ability")}

    def answer(self, play: Play, card: Card, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(card.who, Character)
        if option.id in STATS:
            play.put(character, **{option.id: getattr(character, option.id) + option.amount})
        if text := " ".join(reply.get("ability", "").split()):
            long = len(text) > names.MAX_NAME
            learn(play, character.id, Ability(name=f"{text[:40]}…", text=text) if long else Ability(name=text))
        gains = dotted(option.label * (option.id in STATS), text and f"new ability: {text}")
        play.announce(f"{character.mention} grows from the experience.", gains, kind="story")
