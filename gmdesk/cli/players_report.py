"""The players' view as `gmdesk show --players` prints it. The JSON keys are public."""

from typing import Any

from gmdesk.cli.subcommands import figures
from gmdesk.model.player_gateway import PlayerGateway
from rules.text import writing
from rules.views.players import Seen, View
from rules.words import dotted, plain

LINES_SHOWN = 8


def _combatant(one: Seen) -> dict[str, Any]:
    told = {"name": one.name, "side": one.side, "conditions": one.conditions, **(one.sheet or {"looks": one.looks})}
    return told if one.zone is None else {**told, "zone": one.zone}


def _page(gateway: PlayerGateway, name: str) -> dict[str, Any]:
    text = writing.markdown(gateway.page(name), lambda key: f"![](picture:{key})")
    return {"name": name, "text": text, "shown": True}


def report(view: View, gateway: PlayerGateway) -> dict[str, Any]:
    roll = view.roll
    at = {token.id: figures(token.at) for token in view.map.tokens} if view.map else {}
    return {
        **{key: getattr(view, key) for key in ("game", "clock", "goal", "round")},
        "turn": view.name_of(view.turn),
        "next": view.name_of(view.next),
        "order": [view.name_of(who) for who in view.order],
        "cards": [
            {"kind": card.kind, "who": view.name_of(card.who), "prompt": card.prompt, "options": card.options}
            for card in view.cards
        ],
        "roll": roll and {"title": roll.title, "faces": [die.face for die in roll.dice], "meaning": roll.meaning},
        "log": [{"text": plain(text), "detail": plain(detail), "undone": False} for text, detail in view.log],
        "combatants": [_combatant(one) | {"at": at.get(one.id)} for one in view.combatants],
        "stash": view.stash,
        "pages": [_page(gateway, page.name) for page in view.handouts],
        "progress": [{"name": clock.name, "filled": clock.filled, "of": clock.of} for clock in view.progress],
    }


def describe(view: View) -> str:
    rows = [dotted(view.time, f"round {view.round}" if view.round else "", view.goal), ""]
    place = {who: place for place, who in enumerate(view.order)}
    for one in sorted(view.combatants, key=lambda one: place.get(one.id, len(place))):
        meters = (f"{meter.label} {meter.value}/{meter.most}" for meter in one.meters)
        zone = "" if one.zone is None else f"zone {one.zone}"
        facts = dotted("ally" if one.side == "ally" else "", one.looks, *meters, zone, *(tag.text for tag in one.tags))
        rows.append(f"{'>' if one.id == view.turn else ' '} {one.name}: {facts}")
    rows += [f"Clock: {clock.name} · {clock.filled} of {clock.of}" for clock in view.progress]
    rows += [f"Page: {page.name}" for page in view.handouts]
    rows += [f"Card: {card.prompt}" for card in view.cards]
    return "\n".join([*rows, "", *(plain(text) for text, _ in view.log[-LINES_SHOWN:])])
