"""Whether a request that was made before the latest change still means what its player saw."""

import hashlib

from gmdesk.phones.messages import Act
from rules.views.player_pages import DONE
from rules.views.players import Prompt, Request, View

CHANGED = "The table changed before that arrived, so nothing was done. Have another look."


def of(view: View, request: Request, prompt: Prompt) -> list[str]:
    """A digest of each thing that the player agrees to. Names count, as an undo frees an id for somebody else."""
    facts = [repr(card) for card in view.cards if card.id == request.card]
    if request.page == DONE.id:
        facts.append(f"round {view.round}")
    for field in prompt.fields:
        if field.names_someone and field.value.isdecimal():
            facts.append(f"{field.key}={field.value} {view.name_of(int(field.value))}")
        elif field.kind not in ("remark", "break"):
            facts.append(f"{field.key}={field.value}")
    return [hashlib.sha256(fact.encode()).hexdigest()[:10] for fact in facts]


def objection(view: View, act: Act, prompt: Prompt) -> str:
    """Other players' actions may come between, as long as they leave this one's terms alone."""
    if prompt.refusal:
        return prompt.refusal
    pressed = dict(enumerate(prompt.buttons)).get(act.request.button)
    if pressed != act.label or not set(act.terms) <= set(of(view, act.request, prompt)):
        return CHANGED
    return ""
