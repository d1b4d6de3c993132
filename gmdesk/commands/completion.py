"""Completing a line while it is typed."""

from contextlib import suppress

from msgspec import Struct

from gmdesk.commands import lines
from gmdesk.commands.grammar import Word, parameters, purpose, quoted, split
from rules.campaign import bestiary
from rules.campaign.notebook import random_tables
from rules.core.action import Action
from rules.core.limits import MAX_LINE
from rules.core.table import Character, Combatant, Table
from rules.game import Game
from rules.refusal import Refusal
from rules.shared import cards, editing
from rules.shared.belongings import ability_uses, active, holders
from rules.shared.cards import Answer
from rules.shared.house_rules import Rule
from rules.verbs import verbs
from rules.words import folded

MOST_COMPLETIONS = 200


class Completion(Struct, frozen=True):
    line: str
    """The whole line once it is taken."""
    label: str
    hint: str = ""


def complete(game: Game, table: Table, line: str) -> list[Completion]:
    words = split(line[:MAX_LINE], unfinished=True)
    if not words or words[-1].end < len(line):
        words.append(Word("", "", len(line), len(line)))
    *earlier, last = words
    known = verbs(game)
    if not earlier:
        offers = {verb: purpose(action) for verb, action in known.items()}
        offers |= {how: f"{how.capitalize()} one action." for how in lines.HISTORY}
    elif action := known.get(folded(earlier[0].text)):
        offers = _arguments(game, table, action, earlier[1:], last)
    else:
        return []
    head = f"{line[: last.start]}{last.key}=" if last.key else line[: last.start]
    return [
        Completion(head + (text if text.endswith("=") and not hint else quoted(text) + " "), text, hint)
        for text, hint in offers.items()
        if folded(text).startswith(folded(last.text))
    ][:MOST_COMPLETIONS]


def _arguments(game: Game, table: Table, action: type[Action], earlier: list[Word], last: Word) -> dict[str, str]:
    known = parameters(action)
    loose = [word.text for word in earlier if not word.key]
    subject = None
    if loose and action.words[:1] == ("who",):
        with suppress(Refusal):
            subject = lines.someone(table, loose[0], known["who"].kind)
    others = _other_keys(game, table, action, subject)
    key = last.key or (action.words[len(loose)] if len(loose) < len(action.words) else "")
    values = _values(game, table, action, key, subject) or others.get(key, [])
    if key == "item" and loose and "who" in known and known["who"].holders:
        with suppress(Refusal):
            holder = holders.holding(game, table, lines.holder(table, loose[0]))
            values = [*(item.name for item in holder.items), *holder.supplies]
    if last.key or (key and known[key].required):
        return dict.fromkeys(values, "")
    used = {*action.words, *(word.key for word in earlier)}
    return dict.fromkeys([*values, *(f"{name}=" for name in (*known, *others, "dice") if name not in used)], "")


def _values(game: Game, table: Table, action: type[Action], key: str, subject: Combatant | None) -> list[str]:
    parameter = parameters(action).get(key)
    if not parameter:
        return []
    if issubclass(parameter.kind, Combatant):
        allies = table.standing_allies() if parameter.allies else []
        piles = holders.NAMES.values() if parameter.holders else ()
        return [*(other.name for other in (*table.every(parameter.kind), *allies)), *piles]
    if parameter.kind is bool:
        return ["yes", "no"]
    if key == "option" and table.cards:
        return [option.id for option in cards.waiting(table)[0].open_options(game, table)]
    if key == "lasts":
        return [*active.USUAL_SPANS]
    if key == "ability" and action.verb in ("activate", "standing") and isinstance(subject, Character):
        return [ability.name for ability in ability_uses.abilities_of(subject)]
    if key == "condition" and subject:
        return [condition.label for condition in subject.conditions]
    if key in ("entry", "foe") or (action.verb, key) == ("foe", "name"):
        return [entry.name for entry in bestiary.entries(game, table)]
    if key == "encounter":
        return [encounter.name for encounter in table.encounters.values()]
    if key in ("page", "picture", "table") or (action.verb, key) == ("progress", "clock"):
        return _in_notebook(game, table, key)
    if key == "map":
        return [one.name for one in table.maps.values()]
    if key == "room" and table.map:
        return [room.name for room in table.map.rooms if room.name]
    if key == "goal":
        return [goal.text for goal in table.goals if not goal.resolved]
    return [*parameter.options] or [*game.suggestions(table, key, subject.id if subject else None)]


def _in_notebook(game: Game, table: Table, key: str) -> list[str]:
    if key == "page":
        return [page.name for page in table.pages.values()]
    if key == "picture":
        return [picture.name for picture in table.pictures.values()]
    if key == "table":
        return [one.name for one in random_tables.every(game, table)]
    return [clock.name for clock in table.progress]


def _other_keys(game: Game, table: Table, action: type[Action], subject: Combatant | None) -> dict[str, list[str]]:
    if action is Rule:
        presets = {"preset": [*game.presets]} if game.presets else {}
        return {name: [*switch.values] for name, switch in game.switches.items()} | presets
    if action is editing.Set and subject:
        return {edit.key: [*edit.choices] for edit in editing.edits(game, table, subject)}
    if action is Answer and table.cards:
        return {key: [] for key in cards.waiting(table)[0].keys}
    return {}
