"""The line on which each key of a TOML text stands, which `tomllib` does not tell."""

import re
import tomllib
from collections import Counter

Place = tuple[str | int, ...]
"""The keys and list places that lead to a value."""
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\\n])*"' r"|'[^'\n]*'" r"|#[^\n]*|[\w+:-]+|[^ \t]",
    re.DOTALL,
)


def lines_of(text: str) -> dict[Place, int]:
    """The text must be valid TOML."""
    return _Scanner(text).document()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = (token for token in _TOKEN.findall(text + "\n") if not token.startswith("#"))
        self._token: str = next(self._tokens)
        self._line = 1
        self._lines: dict[Place, int] = {}

    def _take(self) -> str:
        taken, self._token = self._token, next(self._tokens, "")
        self._line += taken.count("\n")
        return taken

    def document(self) -> dict[Place, int]:
        table: Place = ()
        lengths: Counter[Place] = Counter()
        while self._token:
            if self._token in ("\n", "]"):
                self._take()
            elif self._token == "[":
                self._take()
                is_a_list = self._token == "[" and self._take()
                table, keys = (), self._keys("]")
                for count, key in enumerate(keys, 1):
                    table = self._note(table, key)
                    if is_a_list and count == len(keys):
                        lengths[table] += 1
                    if lengths[table]:
                        table = self._note(table, lengths[table] - 1)
            else:
                self._pair(table)
        return self._lines

    def _note(self, place: Place, step: str | int) -> Place:
        self._lines.setdefault((*place, step), self._line)
        return (*place, step)

    def _keys(self, end: str) -> list[str]:
        keys = []
        while (token := self._take()) != end:
            if token != ".":
                keys.append(tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token)
        return keys

    def _pair(self, place: Place) -> None:
        for key in self._keys("="):
            place = self._note(place, key)
        self._value(place)

    def _value(self, place: Place) -> None:
        end, count = {"[": "]", "{": "}"}.get(self._take()), 0
        if not end:
            while self._token not in ",]}\n":
                self._take()
            return
        while self._token != end:
            if self._token in ",\n":
                self._take()
            elif end == "}":
                self._pair(place)
            else:
                self._value(self._note(place, count))
                count += 1
        self._take()
