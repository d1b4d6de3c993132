"""The shape of a typed line, read off an action's declaration."""

import re
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from rules.core.action import Action, Fighter
from rules.refusal import Refusal
from rules.shared.belongings.holders import Holder

_STRAIGHT = r'"(?P<straight>(?:[^"]|"")*)(?P<closed>"|$)'
# A curly quote opens only where a word or a name in a list begins, so that 5” stays a length.
_CURLY = r"(?<![^\s=,])[“„”«](?P<curly>[^“”„«»]*)[”“»]"
_CURLY_SO_FAR = r"(?<![^\s=,])[“„«](?P<so_far>[^“”„«»]*)$"
_QUOTED = f"{_STRAIGHT}|{_CURLY}"


class Word(Struct, frozen=True):
    key: str
    text: str
    start: int
    end: int


def split(line: str, *, unfinished: bool = False) -> list[Word]:
    """Double quotes, straight or curly, group words. Inside straight ones, "" is one quote."""
    group = f"{_QUOTED}|{_CURLY_SO_FAR}" if unfinished else _QUOTED

    def inside(found: re.Match[str]) -> str:
        if found["straight"] is None:
            return found[found.lastindex or 0]
        if not (found["closed"] or unfinished):
            raise Refusal("A double quote is opened but never closed.")
        return found["straight"].replace('""', '"')

    words = re.finditer(rf'(?:(?P<key>[A-Za-z_][A-Za-z_0-9]*)=)?(?P<text>(?:{group}|[^\s"])*)', line)
    return [
        Word((word["key"] or "").lower(), re.sub(group, inside, word["text"]), *word.span())
        for word in words
        if word[0]
    ]


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\s"=“”„«]', text) else text


class Parameter(Struct, frozen=True, kw_only=True):
    key: str
    field: str
    required: bool
    kind: type
    """int, bool, str, or the class of card or combatant that it names."""
    options: tuple[str, ...] = ()
    several: bool = False
    allies: bool = False
    """Whether an ally may be named in place of a character."""
    holders: bool = False
    """Whether the stash or the loot may be."""
    nullable: bool = False


@cache
def parameters(action: type[Action]) -> dict[str, Parameter]:
    """By key. Fields that no line can give, such as whole records, are left out."""
    found = {}
    for field in msgspec.structs.fields(action):
        hint, several, options = field.type, False, ()
        nullable = get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)
        if nullable:
            hint = get_args(hint)[0]
        if get_origin(hint) is tuple:
            hint, several = get_args(hint)[0], True
        if get_origin(hint) is Literal:
            hint, options = str, get_args(hint)
        is_id = get_origin(hint) is Annotated
        if is_id or hint in (int, bool, str):
            key = field.name.rstrip("_")
            found[key] = Parameter(
                key=key,
                field=field.name,
                required=field.required,
                kind=get_args(hint)[1] if is_id else hint,
                options=options,
                several=several,
                allies=hint == Fighter,
                holders=hint == Holder,
                nullable=nullable,
            )
    return found


def takes_any_key(action: type[Action]) -> bool:
    return "extras" in action.__struct_fields__


def usage(action: type[Action]) -> str:
    """'check WHO STAT [bonus=]'"""
    known = parameters(action)
    words = [word.upper() if known[word].required else f"[{word.upper()}]" for word in action.words]
    keys = [f"{key}=" if one.required else f"[{key}=]" for key, one in known.items() if key not in action.words]
    if takes_any_key(action):
        keys.append("[KEY=VALUE]")
    return " ".join([action.verb, *words, *keys])


def purpose(action: type[Action]) -> str:
    return (action.__doc__ or "").split("\n")[0]
