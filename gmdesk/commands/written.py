"""Writing an action as the line that would be typed for it."""

from msgspec.structs import fields

from gmdesk.commands.grammar import Parameter, parameters, quoted
from rules.core.action import Action
from rules.core.table import Combatant, Table


def _word(parameter: Parameter, table: Table, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(_word(parameter, table, one) for one in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    is_someone = isinstance(value, int) and issubclass(parameter.kind, Combatant)
    return table.combatants[value].name if isinstance(value, int) and is_someone else str(value)


def as_line(action: Action, table: Table) -> str:
    """Without the keys that have their usual values."""
    usual = {field.name: field.default for field in fields(action)}
    placed, keyed = [action.verb], []
    known = parameters(type(action))
    for key in dict.fromkeys([*action.words, *known]):
        value = getattr(action, known[key].field)
        if value != usual[known[key].field]:
            word = quoted(_word(known[key], table, value))
            if key in action.words and action.words.index(key) == len(placed) - 1:
                placed.append(word)
            else:
                keyed.append(f"{key}={word}")
    return " ".join(placed + keyed)
