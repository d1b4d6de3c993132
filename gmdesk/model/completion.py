"""Helping with a line while it is typed: completions and a live preview."""

from contextlib import suppress

from msgspec import Struct

from gmdesk.model import lines
from gmdesk.model.campaign import Campaign
from gmdesk.model.grammar import Word, parameters, purpose, quoted, split
from rules import bestiary, editing, engine
from rules.action import Action
from rules.cards import Answer
from rules.dice.faces import RealDice
from rules.preview import preview
from rules.refusal import Refusal
from rules.switches import Rule
from rules.table import Combatant
from rules.verbs import verbs
from rules.words import folded, plain

MOST_COMPLETIONS = 200


class Completion(Struct, frozen=True):
    line: str
    """The whole line once it is taken."""
    label: str
    hint: str = ""


def complete(campaign: Campaign, line: str) -> list[Completion]:
    words = split(line[: lines.MAX_LINE], unfinished=True)
    if not words or words[-1].end < len(line):
        words.append(Word("", "", len(line), len(line)))
    *earlier, last = words
    known = verbs(campaign.game)
    if not earlier:
        offers = {verb: purpose(action) for verb, action in known.items()}
        offers |= {how: f"{how.capitalize()} one action." for how in lines.HISTORY}
    elif action := known.get(folded(earlier[0].text)):
        offers = _arguments(campaign, action, earlier[1:], last)
    else:
        return []
    head = line[: last.start] + f"{last.key}=" * bool(last.key)
    return [
        Completion(head + (text if text.endswith("=") and not hint else quoted(text) + " "), text, hint)
        for text, hint in offers.items()
        if folded(text).startswith(folded(last.text))
    ][:MOST_COMPLETIONS]


def _arguments(campaign: Campaign, action: type[Action], earlier: list[Word], last: Word) -> dict[str, str]:
    table, known = campaign.table, parameters(action)
    loose = [word.text for word in earlier if not word.key]
    subject = None
    if loose and action.words[:1] == ("who",):
        with suppress(Refusal):
            subject = lines.someone(table, loose[0], known["who"].kind)
    others = _other_keys(campaign, action, subject)
    key = last.key or (action.words[len(loose)] if len(loose) < len(action.words) else "")
    values = _values(campaign, action, key, subject) or others.get(key, [])
    if last.key or (key and known[key].required):
        return dict.fromkeys(values, "")
    used = {*action.words, *(word.key for word in earlier)}
    return dict.fromkeys([*values, *(f"{name}=" for name in (*known, *others, "dice") if name not in used)], "")


def _values(campaign: Campaign, action: type[Action], key: str, subject: Combatant | None) -> list[str]:
    game, table, parameter = campaign.game, campaign.table, parameters(action).get(key)
    if not parameter:
        return []
    if issubclass(parameter.kind, Combatant):
        return [other.name for other in table.every(parameter.kind)]
    if parameter.kind is bool:
        return ["yes", "no"]
    if key == "option" and table.cards:
        return [option.id for option in game.cards[table.cards[0].kind].options(game, table, table.cards[0])]
    if key == "condition" and subject:
        return [condition.label for condition in subject.conditions]
    if key in ("entry", "foe") or (action.verb, key) == ("foe", "name"):
        return [entry.name for entry in bestiary.entries(game, table)]
    if key == "encounter":
        return [encounter.name for encounter in table.encounters.values()]
    if key == "goal":
        return [goal.text for goal in table.goals if not goal.resolved]
    return [*parameter.options] or [*game.suggestions(table, key, subject.id if subject else None)]


def _other_keys(campaign: Campaign, action: type[Action], subject: Combatant | None) -> dict[str, list[str]]:
    game, table = campaign.game, campaign.table
    if action is Rule:
        presets = {"preset": [*game.presets]} if game.presets else {}
        return {name: [*switch.values] for name, switch in game.switches.items()} | presets
    if action is editing.Set and subject:
        return {edit.key: [*edit.choices] for edit in editing.edits(game, table, subject)}
    if action is Answer and table.cards:
        return {key: [] for key in game.cards[table.cards[0].kind].keys}
    return {}


def foretell(campaign: Campaign, line: str) -> str:
    """What the line would do. Raises the Refusal that it would meet."""
    command = lines.parse(campaign.game, campaign.table, line)
    if not isinstance(command.action, Action):
        label = campaign.would(command.action)
        if not label:
            raise Refusal(f"There is nothing to {command.action}.")
        return f"{command.action.capitalize()} {label}"
    if command.faces is None:
        return preview(campaign.game, campaign.table, command.action).sentence
    play = engine.apply(campaign.game, campaign.table, command.action, RealDice(command.faces))
    return " ".join(plain(told.text) for told in play.lines[:2])
