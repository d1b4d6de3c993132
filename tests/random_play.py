"""Random typed lines for property tests. Many are refused, which is part of the test."""

from gmdesk.commands.grammar import parameters, quoted
from rules.core.table import Card, Combatant
from rules.verbs import verbs

WORDS = [
    "Goblin",
    "goblin",
    "Goblin 2",
    "Tor",
    "dazed",
    "<b>x",
    "竜",
    "",
    "light",
    "potion",
    "gear",
    "2d6",
    "1",
    "{who}",
]
OFTEN = ["attack", "attack", "attack", "defend", "answer", "answer", "answer", "next", "next", "damage", "start", "use"]


NUMBERS = [-1, 0, 1, 1, 2, 2, 3, 4, 9]
AT_THE_LIMITS = (["x" * 19_990, "N" * 200, "N" * 200, "\ufeff", "-", "Tor 2", "a\nb", *WORDS], [1, 2, 10**6, -(10**6)])


def random_line(random, campaign, often=OFTEN, values=(WORDS, NUMBERS)):
    game, table = campaign.game, campaign.table
    known = verbs(game)
    verb = random.choice([name for name in often if name in known] if random.random() < 0.6 else list(known))
    action, words, who = known[verb], [verb], None
    for key, parameter in sorted(parameters(action).items(), key=lambda pair: pair[0] != "who"):
        if parameter.required or key in ("option", "level") or random.random() < 0.12:
            value = _value(random, campaign, key, parameter, who, *values)
            if key == "who":
                who = next((one.id for one in table.combatants.values() if one.name == value), None)
            words.append(f"{key}={quoted(value)}")
    if verb == "rule":
        name, switch = random.choice(list(game.switches.items()))
        words.append(f"{name}={random.choice(list(switch.values))}")
    if verb == "set" and who:
        edit = random.choice(game.edits(table, table.combatants[who]))
        words.append(f"{edit.key}={random.choice(edit.choices or values[1])}")
    return " ".join(words)


def _value(random, campaign, key, parameter, who, words, numbers):
    game, table = campaign.game, campaign.table
    if issubclass(parameter.kind, Combatant):
        return random.choice([one.name for one in table.every(parameter.kind)] or ["nobody"])
    if parameter.kind is bool:
        return random.choice(["yes", "no"])
    if parameter.kind in (int, Card):
        return str(random.choice(numbers))
    if key == "option" and table.cards:
        options = table.cards[0].open_options(game, table)
        return random.choice([option.id for option in options] or [""])
    return random.choice(parameter.options or list(game.suggestions(table, key, who)) or words)
