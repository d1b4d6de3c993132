"""The YAML at the top of a note."""

from itertools import accumulate

from rules.words import folded

MAX_LENGTH = 20_000
MAX_DEPTH = 20


def fields(text: str) -> dict[str, list[str]] | None:
    """The words under each name, which is folded. None unless it is a YAML mapping within the limits."""
    loaded = _loaded(text) if len(text) <= MAX_LENGTH else None
    if not isinstance(loaded, dict):
        return None
    found = {}
    for key, held in loaded.items():
        # Figures may be gathered under a key such as "stats". They never take the place of the note's own.
        for name, value in held.items() if isinstance(held, dict) else [(key, held)]:
            if value is held or name not in loaded:
                values = value if isinstance(value, list) else [value]
                found[folded(name)] = [one for one in values if isinstance(one, str)]
    return found


def _loaded(text: str) -> object:
    # Not at the top, as it is slow to load and most launches never need it.
    import yaml

    try:
        # The loader recurses, so the depth is measured first, from the parser's flat list of events.
        steps = (
            isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            for event in yaml.parse(text, yaml.CBaseLoader)
        )
        if any(depth > MAX_DEPTH for depth in accumulate(steps)):
            return None
        # This loader makes only text, lists and mappings, so an alias such as 'No' stays a word.
        loaded = yaml.load(text, yaml.CBaseLoader)
    except (yaml.YAMLError, ValueError):
        return None
    return {} if loaded is None else loaded
