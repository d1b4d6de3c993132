"""Bytes as text."""

import logging

from bs4 import UnicodeDammit

from rules.refusal import Refusal

WINDOWS = "windows-1252"
"""Other code pages cannot be told from it in a short file, so it is the only one that is read."""
READ_AS_WINDOWS = "It is read as Windows-1252. If its letters look wrong, save it as UTF-8 instead."
_READ = ("utf-8", "utf-16le", "utf-16be", WINDOWS)

# Its warning about undecodable bytes would only repeat the refusal.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    result = UnicodeDammit(content, user_encodings=["utf-8", WINDOWS])
    if content and (result.original_encoding not in _READ or result.contains_replacement_characters):
        raise Refusal("it is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252")
    return (result.unicode_markup or "") if content else "", result.original_encoding or ""
