"""Turning a typed line into the same action that a button builds."""

import difflib
import re
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from gmdesk.commands.grammar import Parameter, Word, parameters, split, takes_any_key, usage
from rules.core.action import Action
from rules.core.limits import MAX_LINE, check_values
from rules.core.table import Card, Character, Combatant, Foe, Table
from rules.dice.faces import read_faces
from rules.dice.notation import CHAT_COMMAND
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import cards
from rules.shared.belongings import holders
from rules.shared.belongings.money import SetStash
from rules.shared.editing import Set
from rules.verbs import verbs
from rules.words import find, folded, listed, one_of, pick, slug, whole, yes

HISTORY: tuple[Literal["undo", "redo"], ...] = ("undo", "redo")


class Command(Struct, frozen=True):
    action: Action | Literal["undo", "redo"]
    faces: tuple[int, ...] | None = None


def parse(game: Game, table: Table, line: str) -> Command:
    if len(line) > MAX_LINE:
        raise Refusal(f"A line can have at most {MAX_LINE:,} characters, and this one has {len(line):,}.")
    if CHAT_COMMAND.match(line) or line.lstrip().startswith("[["):
        line = f"roll {line}"
    words = split(line)
    check_values([word.text for word in words])
    if not words or words[0].key:
        raise Refusal("A line starts with a verb, such as attack or next.")
    verb, known = folded(words[0].text), verbs(game)
    for how in HISTORY:
        if verb == how:
            if words[1:]:
                raise Refusal(f"Nothing can follow {how}.")
            return Command(how)
    if verb not in known:
        near = difflib.get_close_matches(verb, [*known, *HISTORY], 1)
        raise Refusal(
            f"There is no command “{words[0].text}” in this game{f'; did you mean {near[0]}?' if near else '.'}"
        )
    typed = _by_key(known[verb], words[1:], line)
    faces = read_faces(typed.pop("dice")) if "dice" in typed else None
    if known[verb] is Set and _is_the_stash(table, typed.get("who", "")):
        del typed["who"]
        return Command(build(SetStash, table, typed), faces)
    return Command(build(known[verb], table, typed), faces)


def _is_the_stash(table: Table, text: str) -> bool:
    """A name comes first, even one that is cut short."""
    everyone = ((other.name, other) for other in table.combatants.values())
    return slug(text) in ("stash", "the-stash") and find(text, everyone) is None


def _by_key(action: type[Action], words: list[Word], line: str) -> dict[str, str]:
    places = len(action.words)
    if takes_any_key(action):
        words = [*words[:places], *(_with_any_key(word, line) for word in words[places:])]
    loose = [word.text for word in words if not word.key]
    if action.prose and len(loose) > places:
        sentence = [word for word in words if not word.key][places - 1 :]
        loose[places - 1 :] = [" ".join(_in_a_sentence(word, line) for word in sentence)]
    if len(loose) > places:
        raise Refusal(f"“{loose[places]}” is one word too many for {usage(action)} (quote a name that has spaces).")
    typed = dict(zip(action.words, loose, strict=False))
    for word in words:
        if word.key in typed:
            raise Refusal(f"{word.key} is given twice.")
        if word.key:
            typed[word.key] = word.text
    return typed


def _with_any_key(word: Word, line: str) -> Word:
    """A game from a file may name a stat in any alphabet."""
    found = re.fullmatch(r'([^="]+)=([+−-]?[0-9]+)', line[word.start : word.end])
    return Word(folded(found[1]).replace("-", "_"), found[2], word.start, word.end) if found and not word.key else word


def _in_a_sentence(word: Word, line: str) -> str:
    """Curly quotes around a part of a sentence are its punctuation, and stay."""
    typed = line[word.start : word.end]
    return word.text if '"' in typed else typed


def build(action: type[Action], table: Table, typed: dict[str, str]) -> Action:
    known = parameters(action)
    extras = {key: text for key, text in typed.items() if key not in known}
    if extras and not takes_any_key(action):
        keys = listed([*(key for key in known if key not in action.words), "dice"])
        raise Refusal(f"{action.verb} has no key “{next(iter(extras))}”: it takes {keys}.")
    for key, parameter in known.items():
        if parameter.required and key not in typed:
            raise Refusal(f"{action.verb} needs {key.upper() if key in action.words else f'{key}='}: {usage(action)}.")
    values: dict[str, Any] = {
        known[key].field: _value(known[key], table, text, action.readers.get(key))
        for key, text in typed.items()
        if key in known
    }
    return action(**values, **{"extras": extras} if takes_any_key(action) else {})


def _value(parameter: Parameter, table: Table, text: str, read: Callable[[str], int] | None = None) -> object:
    if read and folded(text) != "none":
        return read(text)
    if not parameter.several:
        return _single(parameter, table, text)
    names_someone = issubclass(parameter.kind, Combatant)
    if names_someone and any(folded(other.name).startswith(folded(text)) for other in table.combatants.values()):
        # The comma, if there is one, belongs to the name.
        return (_single(parameter, table, text),)
    parts = [part.strip() for part in re.split("[,+]" if parameter.options else ",", text)]
    # Whole names are looked up at once, or hundreds of them would each search the whole table.
    everyone = table.every(parameter.kind) if issubclass(parameter.kind, Combatant) else []
    ids = {folded(other.name): other.id for other in everyone}
    values = [ids.get(folded(part)) or _single(parameter, table, part) for part in parts if part]
    if parameter.required and not values:
        raise Refusal(f"{parameter.key} cannot be empty.")
    return tuple(dict.fromkeys(values) if names_someone else values)


def _single(parameter: Parameter, table: Table, text: str) -> object:
    if parameter.holders:
        return holder(table, text)
    if issubclass(parameter.kind, Combatant):
        ally = _ally(table, text) if parameter.allies else None
        return (ally or someone(table, text, parameter.kind)).id
    if parameter.kind is Card:
        return None if folded(text) == "none" else cards.at_place(table, whole(text, parameter.key)).id
    if parameter.options:
        return one_of(text, parameter.options, parameter.key.replace("_", " "))
    if parameter.kind is bool:
        return yes(text, parameter.key)
    if parameter.kind is int:
        return None if parameter.nullable and folded(text) == "none" else whole(text, parameter.key)
    return text


def holder(table: Table, text: str) -> int:
    """A character comes first, even by a name that is cut short. 'the-stash' still reaches the stash then."""
    party = [(character.name, character.id) for character in table.every(Character)]
    piles = [(article + name, who) for who, name in holders.NAMES.items() for article in ("", "the ")]
    if find(text, party) is None and (pile := find(text, piles)):
        return pile
    return someone(table, text, Character).id


def _ally(table: Table, text: str) -> Combatant | None:
    """By its whole name, or by a start that no character's name has."""
    allies = [(foe.name, foe) for foe in table.every(Foe) if foe.side == "ally"]
    for name, ally in allies:
        if folded(name) == folded(text):
            return ally
    party = [(character.name, character) for character in table.every(Character)]
    if not allies or find(text, party) is not None:
        return None
    return find(text, allies)


def someone(table: Table, text: str, kind: type[Combatant]) -> Combatant:
    """Only those of the right side compete for a name that is cut short."""
    everyone = table.every(Combatant)
    named = [(other.name, other) for other in everyone if isinstance(other, kind)]
    found = next((other for other in everyone if folded(other.name) == folded(text)), None) or find(text, named)
    what = {Character: "character", Foe: "foe"}.get(kind, "combatant")
    return table.get((found or pick(text, named, f"{what} called")).id, kind)
