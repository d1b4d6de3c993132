"""What takes the place of a part of a text while the rest is read. No text can hold these characters."""

import re

MARK = "%%"
"""A secret stands between two."""
STAND_IN = re.compile("\ufde0([0-9]+)\ufde1")
"""For a numbered part, such as a secret or what a row draws."""
BAR = "\ufde2"
"""For a bar inside a link, at which a table would cut the link in two."""
CUT = "\ufde3"
"""For a secret that is gone, until the gap has been closed."""


def stand_in(number: int) -> str:
    return f"\ufde0{number}\ufde1"
