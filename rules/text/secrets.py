"""A short text with its secrets taken out or pointed out (T27). Few have any, so the rest is loaded only for those."""

import re

from rules.text.stand_ins import MARK
from rules.words import mark as emphasised
from rules.words import spans

_MAY_HIDE = re.compile(r"%%|[<\[]|---")


def bracketed(text: str) -> str:
    """For the GM, where a secret cannot be tinted: 'a ring [secret: cursed]'."""
    if MARK not in text:
        return text
    from rules.text import stretches

    for start, end in reversed(stretches.find(text, in_page=False)):
        text = f"{text[:start]}[secret: {stretches.unmarked(text[start:end]).strip()}]{text[end:]}"
    return text


def for_players(text: str) -> str:
    """Of a text that is shown as it is typed, such as a row, an item or an ability."""
    if not _MAY_HIDE.search(text):
        return text
    from rules.text import link_marks, stretches

    return link_marks.as_words(stretches.without_secrets(text))


def line_for_players(marked: str) -> str:
    """Of a line of the log. Each name in it is read on its own first, as an unclosed mark would hide the rest."""
    if not _MAY_HIDE.search(marked):
        return marked
    parts = (text if tone == "plain" else emphasised(for_players(text), tone) for text, tone in spans(marked))
    return for_players("".join(parts))
