"""The pages that come from the same sources as the program's own help and reference."""

from gmdesk.commands import grammar
from gmdesk.games.registry import PLUGINS, load_game, plugin_of
from gmdesk.model import reference
from rules.cypher.catalogue import EFFECT_KINDS
from rules.verbs import verbs

NOTICE = "<!-- Made by docs/make.py: change its source, not this page. -->"


def table(header, rows):
    escaped = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *escaped))


def rule(game, one):
    """Each line of its text after the first is an item of a list."""
    text, *items = one.text.split("\n")
    origin = reference.ORIGINS[one.origin]
    if one.switch:
        text += f" See the house rule `{one.switch}`."
    if one.when:
        origin += f", with `{one.when}`"
    return "\n  - ".join((f"- `{one.id}` **{one.title}** ({origin}). {text.strip()}".rstrip(), *items))


def rules(game):
    topics = [*plugin_of(game).rules_text(), *reference.table_topics()]
    values = (
        (f"`{name}={value}` (default)" if value == switch.default else f"`{name}={value}`", meaning)
        for name, switch in game.switches.items()
        for value, meaning in switch.values.items()
    )
    blocks = [f"# {game.title}", NOTICE, "## House rules", table(("Switch", "Meaning"), values)]
    for preset, switches in game.presets.items():
        blocks.append(
            f"`preset={preset}` sets " + ", ".join(f"`{name}={value}`" for name, value in switches.items()) + "."
        )
    topics += plugin_of(game).appendix(game)
    for topic in topics:
        blocks += [f"## {topic.title}", "\n".join(rule(game, one) for one in topic.rules)]
    return blocks


def lines(games):
    shared = set.intersection(*(set(verbs(game).values()) for game in games))
    blocks = ["# Every verb", NOTICE, "[Commands](commands.md) says how a line is written."]
    for title, game in (("Both games", games[0]), *((game.title, game) for game in games)):
        listed = (one for _, one in sorted(verbs(game).items()) if (one in shared) == (title == "Both games"))
        rows = ((f"`{grammar.usage(one)}`", grammar.purpose(one)) for one in listed)
        blocks += [f"## {title}", table(("Line", "Does"), rows)]
    return blocks


def effects():
    rows = ((f"`{kind}`", meaning) for kind, meaning in EFFECT_KINDS.items())
    return ["# Kinds of effect", NOTICE, "For [homebrew](homebrew.md).", table(("Kind", "What it does"), rows)]


def generated():
    games = [load_game(game) for game in PLUGINS]
    made = {"verbs.md": lines(games), "effects.md": effects(), **{f"rules-{game.id}.md": rules(game) for game in games}}
    return {name: "\n\n".join(blocks) + "\n" for name, blocks in made.items()}
