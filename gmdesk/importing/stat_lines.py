"""What one line of a stat block says."""

import re
import unicodedata

from gmdesk.importing import headings
from gmdesk.importing.formats import AnyFormat

LONGEST_NAME = 80
FIGURES = ("level", "health", "damage", "armor")
"""Those of any game, so that a block for another game is known as one."""
CREATURE_LABELS = {"motive", "environment", "movement", "modifications", "combat", "interaction", "interactions"}
ITEM_LABELS = {"effect", "form", "depletion", "cost", "price", "tier"}
SECTIONS = CREATURE_LABELS | ITEM_LABELS | {"use", "uses", "loot", "gmintrusion", "gmintrusions", "intrusions"}
SECTIONS |= {"stats", "statistics", "statblock", "description", "tactics", "abilities", "attacks", "moves", "notes"}
SECTIONS |= {"overview", "appearance", "background", "lore", "details", "info", "difficulty", "task", "treasure"}
SECTIONS |= {"bestiary", "creatures", "monsters", "foes", "enemies", "npcs"}
"""Headings and labels that are nobody's name."""

TARGET = r" ?(?:[(/] ?|[(/,] ?(?:target(?: number)?|tn):? ?)([0-9]{1,3}) ?\)?"
"""What may follow a level: '(12)', '/12' or ', target 12'."""

_LETTERS = r"[^\W\d_]"
_LABELLED = re.compile(rf"((?:{_LETTERS}|[ _/]){{1,30}}(?:\([^()]{{0,20}}\))?) ?[:=] ?(.*)")
_NUMBER = r"\+?[0-9]{1,9}(?: ?\([0-9]{1,3}\))?(?: points?)?"
_WORD_FIRST = re.compile(rf"({_LETTERS}+(?: {_LETTERS}+)?)\.? (?:[-–—] )?({_NUMBER})( ?\(.*\))?")
_NUMBER_FIRST = re.compile(rf"(?:(?:inflicts|deals) )?([0-9]{{1,9}}) (?:points? of )?({_LETTERS}+)( ?\(.*\))?")
_BETWEEN = re.compile(r"[;|·•]|[,.](?= |$)| / | [-–—] (?=\D)")
_WITH_TARGET = re.compile(r"(.+?)[ ,:–—-]+(?:level:? )?([0-9]{1,2} ?\([0-9]{1,2}\))", re.IGNORECASE)
_WITH_LEVEL = re.compile(rf"(.+?) ?(?:[(,–—]| -) ?(?:level|lvl\.?):? ([0-9]{{1,2}})(?:{TARGET})?\)?", re.IGNORECASE)
_SHORT_FORM = re.compile(
    r"([^:;.!?]{1,80}?) ?(?::|[,(–—]| -) ?((?:level|lvl\.?|health|hp):? [0-9]{1,4}(?= ?(?:[,;.()|]|$)).*)",
    re.IGNORECASE,
)
_LIKE_A_SHORT_FORM = re.compile(r"([^:;.!?]{1,80}?) ?(?:[:(–—]| -)\W{0,5}(?:level|lvl)\W{0,3}[0-9]", re.IGNORECASE)


class StatLines:
    def __init__(self, game_format: AnyFormat) -> None:
        spellings = headings.spellings(game_format)
        self._keys = {word: key for key in (*FIGURES, *game_format.lists) for word in spellings[key]}
        self._keys |= dict.fromkeys(("name", "nom", "nombre"), "name") | {"tags": "tags"}
        # In prose these are parts of the body, or what an attack does.
        for word in ("arm", "hits", "life", "dam"):
            self._keys.pop(word)

    def key(self, label: str) -> str:
        return self._keys.get(headings.bare(label), "")

    def label(self, text: str) -> str:
        found = _LABELLED.match(text)
        return headings.bare(found[1]) if found else ""

    def stats(self, text: str) -> dict[str, str]:
        """Nothing unless the line begins as a stat line does: 'Health: 9', or 'Level 3, health 9; Armor 1'."""
        text = unicodedata.normalize("NFKC", text[:2000]) if ":" in text or "：" in text else text[:2000]
        labelled = _LABELLED.match(text)
        if labelled and self.key(labelled[1]) not in ("", *FIGURES):
            return {self.key(labelled[1]): labelled[2]}
        first, *pieces = self._pieces(text)
        key, value = self._stat(first)
        if not key:
            return self._run_on(text) if self.label(text) in SECTIONS else {}
        found = {key: value}
        for other, value in map(self._stat, pieces):
            if other:
                found.setdefault(other, value)
        return found

    def _run_on(self, text: str) -> dict[str, str]:
        """Text from a PDF may have lost its line breaks: 'Motive: Greed Health: 9'."""
        stats = (self._stat(piece) for piece in self._pieces(text) if ":" in piece and piece[0].isupper())
        return {key: value for key, value in stats if key and value[:1].isdigit()}

    def _pieces(self, text: str) -> list[str]:
        def parted(label: re.Match[str]) -> str:
            if self.key(label[0]) or headings.bare(label[0]) in SECTIONS:
                return f";{label[0]}"
            first, _, last = label[0].partition(" ")
            return f"{first};{last}" if self.key(last) or headings.bare(last) in SECTIONS else label[0]

        text = re.sub(rf"\b{_LETTERS}+(?: {_LETTERS}+)? ?:", parted, text)
        text = re.sub(rf"(?<=[0-9)]) (?={_LETTERS}+ [0-9])", lambda gap: ";", text) if ":" not in text else text
        return [piece.strip() for piece in _BETWEEN.split(text) if piece.strip()] or [""]

    def _stat(self, piece: str) -> tuple[str, str]:
        label = value = ""
        if found := _LABELLED.fullmatch(piece):
            label, value = found[1], found[2]
        elif found := _WORD_FIRST.fullmatch(piece):
            label, value = found[1], found[2] + (found[3] or "")
        elif found := _NUMBER_FIRST.fullmatch(piece):
            label, value = found[2], found[1] + (found[3] or "")
        return (self.key(label), value) if self.key(label) in FIGURES else ("", "")

    def says_no_more(self, text: str) -> bool:
        """Whether the line has plain figures and nothing else, so that the prose can do without it."""
        stats = map(self._stat, self._pieces(text[:2000]))
        return all(key and re.fullmatch(rf"{_NUMBER}|NA|", value) for key, value in stats)

    def is_name(self, text: str) -> bool:
        is_short = len(text) <= LONGEST_NAME and len(text.split()) <= 9
        is_label = headings.bare(text) in SECTIONS or self.key(text)
        return is_short and not is_label and re.search(_LETTERS, text) is not None

    def name_and_level(self, text: str, *, is_heading: bool) -> tuple[str, str] | None:
        """'Ogre 4 (12)', as the books print it, or a heading such as 'Ogre (level 4)'."""
        if len(text) > LONGEST_NAME + 20 or self.stats(text):
            return None
        found = _WITH_TARGET.fullmatch(text) or (_WITH_LEVEL.fullmatch(text) if is_heading else None)
        if not found or not self.is_name(found[1]) or found[1][0].islower():
            return None
        is_sentence = ":" in found[1] or re.search(r"\b(?:as|is|of|at|a|difficulty)$", found[1], re.IGNORECASE)
        return None if is_sentence and not is_heading else (found[1], found[2])

    def short_form(self, text: str) -> tuple[str, str] | None:
        """The name and the rest of 'Dog: level 2, perception as level 3; health 8'."""
        found = _SHORT_FORM.fullmatch(text)
        if not found or not self.is_name(found[1]) or self.stats(found[1]):
            return None
        is_bracketed = text[found.end(1) :].lstrip().startswith("(")
        return found[1], re.sub(r"\)(?![^(]*\))", ";", found[2], count=1) if is_bracketed else found[2]

    def is_like_a_short_form(self, text: str) -> bool:
        """Whether or not it can be read as one."""
        found = _LIKE_A_SHORT_FORM.match(text)
        return bool(found and self.is_name(found[1]) and not self.stats(text))

    def unread(self, text: str, key: str) -> str:
        """The first part of a text that has a number and speaks of this figure."""
        words = "damage|inflicts?|deals?" if key == "damage" else "armou?r" if key == "armor" else "health|hp"
        parts = (part.strip() for part in re.split(r"[;.]|\n", text))
        return next((part for part in parts if re.search(rf"(?i)\b(?:{words})\b", part) and re.search(r"\d", part)), "")
