"""The Rules page of a game from a file."""

from gmdesk.model.reference import Rule, Topic
from rules.own import wording
from rules.own.definition import Definition
from rules.text import secrets
from rules.words import listed


def _rule(title: str, text: str, *, for_players: bool = True) -> Rule:
    """What is for players goes on the printed page of rules too."""
    return Rule(title=title, origin="homebrew", text=text, brief=for_players)


def topics(definition: Definition) -> tuple[Topic, ...]:
    stats = (f"{one.name}: {one.least} to {one.most}, at first {one.start}" for one in definition.stats.values())
    meters = (f"{one.name}: {one.most.in_words()}" for one in definition.meters.values())
    health = definition.meters[definition.health].name
    falling = f"Each starts full, at this maximum. At 0 {health} a character is down, and takes no turns until healed."
    usual = [f"health {definition.foe_health}", *(f"{one.name} {one.start}" for one in definition.foe_stats.values())]
    general = [
        _rule(definition.name, " ".join(secrets.for_players(definition.text).split())),
        _rule("Stats", "\n".join(["A character's whole numbers.", *stats]) if definition.stats else ""),
        _rule("Meters", "\n".join([falling, *meters])),
        _rule("Turns", "" if definition.with_role("initiative") else "The party goes first."),
    ]
    foes = [_rule("Foes and allies", f"Usually {listed(usual)}. At 0 health one is defeated.", for_players=False)]
    rolls = []
    for rule in definition.rolls:
        if rule.is_made_by(foe=False):
            rolls.append(_rule(rule.name, wording.whole_rule(definition, rule, for_players=True)))
        else:
            foes.append(_rule(rule.name, wording.whole_rule(definition, rule, for_players=False), for_players=False))
    found = {"The game": [one for one in general if one.text], "Rolls": rolls, "Foes": foes}
    return tuple(Topic(title, tuple(rules)) for title, rules in found.items() if rules)
