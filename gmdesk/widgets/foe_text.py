"""A foe's text as a stat block sets it out: labels in bold, and what a fight needs before the lore."""

import re

from gmdesk.widgets.text import html
from rules.words import folded

IN_A_FIGHT = ("combat", "tactics", "attacks", "abilities", "moves", "damage", "armor", "modifications", "movement")
INTRUSIONS = ("gm intrusion", "gm intrusions", "intrusion", "intrusions")
LORE = ("description", "motive", "environment", "interaction", "interactions", "use", "uses", "loot")
_LABELLED = r"(\w[^:.!?]{0,29}):(?: |$)(.*)"


def in_order(text: str) -> list[str]:
    """Its paragraphs. One with no known label stays under the one before, as it may be a part of that."""
    first = (*IN_A_FIGHT, *INTRUSIONS)
    ranked, rank = [], len(first)
    for paragraph in filter(None, map(str.strip, text.splitlines())):
        labelled = re.fullmatch(_LABELLED, paragraph)
        name = folded(labelled[1]) if labelled else ""
        if name in first:
            rank = first.index(name)
        elif name in LORE:
            rank = len(first)
        ranked.append((rank, paragraph))
    return [paragraph for _, paragraph in sorted(ranked, key=lambda one: one[0])]


def foe_html(text: str) -> str:
    paragraphs = []
    for paragraph in in_order(text):
        labelled = re.fullmatch(_LABELLED, paragraph)
        words = f"<b>{html(labelled[1])}:</b> {html(labelled[2])}" if labelled else html(paragraph)
        paragraphs.append(f'<p style="margin-top:6px; margin-bottom:0">{words}</p>')
    return "".join(paragraphs)
