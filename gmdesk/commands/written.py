"""A button in a page: the line for an action, and the words on the button for a line."""

from contextlib import suppress

from msgspec.structs import fields

from gmdesk.commands.grammar import Parameter, parameters, quoted, split
from rules.core.action import Action
from rules.core.table import Combatant, Table
from rules.refusal import Refusal
from rules.words import folded, shortened, spaced

LONGEST = 70
_PHRASES = {
    "call": "Call for {words}",
    "damage": "Deal {1} damage to {0}",
    "damage pool": "Deal {1} {value} damage to {0}",
    "draw": "Draw from {words}",
    "earn": "Pay {1} to {0}",
    "end": "End the fight",
    "find": "{0} finds a cypher",
    "load": "Set out {0}",
    "map play=yes": "Put the map {0} in play",
    "map shown=yes": "Show the map {0}",
    "page pinned=yes": "Go to {0}",
    "page shown=yes": "Show {0}",
    "page to": "Send {0} to the phone of {value}",
    "progress by": "Fill {0} by {value}",
    "progress hidden=no": "Show the clock {0}",
    "recap": "Write the recap",
    "resolve": "Resolve the goal: {words}",
    "start": "Start the fight",
    "uncover room": "Uncover {value}",
    "wait": "Wait {0} minutes",
    "xp": "Award {0} XP",
}
"""For the lines that do not say by themselves what they will do, by their verb and their first key."""


def _word(parameter: Parameter, table: Table, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(_word(parameter, table, one) for one in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_someone = isinstance(value, int) and issubclass(parameter.kind, Combatant)
    return table.combatants[value].name if isinstance(value, int) and is_someone else str(value)


def as_line(action: Action, table: Table) -> str:
    """Without the keys that have their usual values."""
    usual = {field.name: field.default for field in fields(action)}
    placed, keyed = [action.verb], []
    known = parameters(type(action))
    for key in dict.fromkeys([*action.words, *known]):
        value = getattr(action, known[key].field)
        if value != usual[known[key].field]:
            word = quoted(_word(known[key], table, value))
            if key in action.words and action.words.index(key) == len(placed) - 1:
                placed.append(word)
            else:
                keyed.append(f"{key}={word}")
    keyed += [f"{key}={quoted(text)}" for key, text in getattr(action, "extras", {}).items()]
    return " ".join(placed + keyed)


def button_text(line: str) -> str:
    """'call speed 9 skill=climbing' reads 'Call for Speed 9 (skill climbing)'."""
    with suppress(Refusal, IndexError):
        line = _phrased(line)
    return shortened(line[:1].upper() + line[1:], LONGEST)


def _phrased(line: str) -> str:
    typed = split(line)
    verb, words = folded(typed[0].text), [word.text.replace(",", ", ") for word in typed[1:] if not word.key]
    keys = [word for word in typed[1:] if word.key]
    phrase, value = _PHRASES.get(verb), ""
    if keys and (keyed := _PHRASES.get(f"{verb} {keys[0].key}={keys[0].text}", _PHRASES.get(f"{verb} {keys[0].key}"))):
        phrase, value = keyed, keys.pop(0).text.replace(",", ", ")
    named = " ".join(words)
    said = phrase.format(*words, words=named[:1].upper() + named[1:], value=value) if phrase else f"{verb} {named}"
    more = ", ".join(f"{spaced(word.key)} {word.text}".removesuffix(" yes") for word in keys)
    return f"{said.strip()} ({more})" if more else said.strip()
