"""The GM's table as `gmdesk show` prints it. The JSON keys are public."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from gmdesk.cli.subcommands import figures
from gmdesk.model.campaign import Campaign
from gmdesk.model.search import Search
from rules.campaign import bestiary, encounters
from rules.campaign.notebook import random_tables
from rules.core.maps import Map
from rules.core.notebook import Page
from rules.core.table import Character, Combatant, Foe, Roll, Table
from rules.shared import cards, clock, conditions
from rules.shared.belongings import loot
from rules.words import dotted, plain

LOG_LINES = 200


def report(campaign: Campaign) -> dict[str, Any]:
    table = campaign.table
    return {
        "game": campaign.game.id,
        "clock": table.clock,
        "rules": campaign.game.in_force(table),
        "round": table.round,
        "turn": table.active.name if table.active else None,
        "order": [combatant.name for combatant in table.order()] if table.round else [],
        "cards": [_card(campaign, card) for card in cards.waiting(table)],
        "last_roll": _roll(table.last_roll) if table.last_roll else None,
        "goals": [{"text": goal.text, "resolved": goal.resolved} for goal in table.goals],
        "log": [
            {
                "line": entry.id,
                "taken_back": entry.id in table.taken_back,
                "text": plain(entry.line.text),
                "detail": plain(entry.line.detail),
                "undone": entry.undone,
                "faces": entry.line.faces,
                "typed": entry.line.typed,
            }
            for entry in campaign.log(LOG_LINES)
        ],
        "bestiary": [
            {"name": foe.name, "state": foe.state, "text": foe.text, "tags": foe.tags, "stock": not foe.id}
            | {"loot": loot.report(foe.loot)}
            | campaign.game.report(table, foe)
            for foe in bestiary.entries(campaign.game, table)
        ],
        "encounters": [
            to_builtins(encounters.prepared(table, one)) | {"loot": loot.report(one.loot)}
            for one in encounters.every(table)
        ],
        "combatants": [_combatant(campaign, combatant) for combatant in _party_then_foes(campaign)],
        "currency": table.currency,
        "stash": loot.report(table.stash),
        "loot": loot.report(table.loot),
        "pages": [_page(campaign, page) for _, page in sorted(table.pages.items())],
        "pictures": [{"name": picture.name} for _, picture in sorted(table.pictures.items())],
        "tables": [
            {"name": one.name, "die": one.die, "rows": list(map(asdict, one.rows)), "stock": not one.id}
            for one in random_tables.every(campaign.game, table)
        ],
        "maps": [_map(table, one) for _, one in sorted(table.maps.items())],
        "drawn": table.drawn or None,
        "progress": [
            {"name": one.name, "filled": one.filled, "of": one.of, "hidden": one.hidden} for one in table.progress
        ],
    }


def _map(table: Table, map_: Map) -> dict[str, Any]:
    return {
        "name": map_.name,
        "squares": figures((map_.width, map_.height)),
        "feet": figures([map_.feet])[0] if map_.feet else None,
        "rooms": len(map_.rooms),
        "in_play": map_ is table.map,
        "shown": map_ is table.map and bool(table.in_play and table.in_play.shown),
    }


def _page(campaign: Campaign, page: Page) -> dict[str, Any]:
    return {
        "name": page.name,
        "text": campaign.text_of(page),
        "shown": bool(page.shown),
        "to": [one.name for one in campaign.table.every(Character) if one.id in page.to],
        "folder": page.folder,
        "tags": page.tags,
        "pinned": page.id == campaign.table.pinned,
    }


def _party_then_foes(campaign: Campaign) -> list[Combatant]:
    return sorted(campaign.table.every(Combatant), key=lambda combatant: not isinstance(combatant, Character))


def _card(campaign: Campaign, card: cards.CardKind) -> dict[str, Any]:
    game, table = campaign.game, campaign.table
    return {
        "kind": card.kind,
        "who": table.combatants[card.who].name if card.who else None,
        "prompt": plain(cards.prompt(table, card)),
        "options": list(dict.fromkeys(option.id for option in card.open_options(game, table))),
    }


def _roll(roll: Roll) -> dict[str, Any]:
    return {
        "faces": [die.face for die in roll.dice],
        "result": roll.total,
        "success": roll.success,
        "margin": roll.margin,
        **({"outcome": roll.outcome} if roll.outcome else {}),
    }


def _combatant(campaign: Campaign, combatant: Combatant) -> dict[str, Any]:
    own: dict[str, Any] = {"hidden": combatant.hidden}
    if isinstance(combatant, Character):
        own = {"absent": combatant.absent, "notes": combatant.notes, "items": [item.name for item in combatant.items]}
        own["money"] = combatant.money
    elif isinstance(combatant, Foe):
        own["loot"] = loot.report(combatant.loot)
    return {
        "name": combatant.name,
        "side": combatant.side,
        "state": combatant.state,
        "conditions": [condition.label for condition in combatant.conditions],
        "note": combatant.note,
        "at": figures(campaign.table.tokens_in_play.get(combatant.id, ())) or None,
        **own,
        **campaign.game.report(campaign.table, combatant),
    }


def describe(campaign: Campaign) -> str:
    table = campaign.table
    stage = ""
    if table.round:
        stage = f"round {table.round}"
    elif table.fight:
        stage = "rolling initiative"
    rows = [dotted(campaign.title, campaign.game.title, clock.time_of_day(table.clock), stage), ""]
    for combatant in [*table.order(), *(one for one in table.every(Character) if one.absent)]:
        summary = campaign.game.summary(table, combatant)
        facts = dotted(
            summary.subtitle,
            *(f"{meter.label} {meter.value}/{meter.most}" for meter in summary.meters),
            *(tag.text for tag in summary.tags),
            *(conditions.described(condition, table.clock) for condition in combatant.conditions),
            "hidden" if combatant.hidden else "",
            "absent" if combatant.absent else "",
            combatant.state if combatant.state in ("defeated", "fled") else "",
            "ally" if combatant.side == "ally" else "",
            f"zone {combatant.zone}" if campaign.game.distances else "",
        )
        rows.append(f"{'>' if combatant is table.active else ' '} {combatant.name}: {facts}")
    if not table.roster:
        rows.append("Nobody is at the table yet.")
    if table.map and table.in_play:
        rows.append(dotted(f"Map: {table.map.name}", "shown" if table.in_play.shown else "not shown"))
    if table.stash:
        rows.append(f"Stash: {loot.in_words(table, table.stash)}")
    for one in table.progress:
        rows.append(dotted(f"Clock: {one.name}", f"{one.filled} of {one.of}", "hidden" if one.hidden else ""))
    for place, card in enumerate(cards.waiting(table), 1):
        shown = _card(campaign, card)
        if place == 1:
            rows.append("")
        rows.append(f"Card {place}: {dotted(shown['prompt'], ' / '.join(shown['options']))}")
    return "\n".join(rows)


def found(campaign: Campaign, words: str) -> list[dict[str, str]]:
    return [{"kind": hit.kind, "name": hit.name, "text": hit.text} for hit in Search(campaign).find(words)]


def describe_found(campaign: Campaign, words: str) -> str:
    rows = [dotted(*hit.values()) for hit in found(campaign, words)]
    return "\n".join(rows) or "Nothing has all of those words."
