"""The abilities that a type and a focus allow at a tier, from our catalogue and the GM's library (C23)."""

from collections.abc import Iterable

from rules.cypher.catalogue import Ability, Catalogue
from rules.cypher.character import traits
from rules.cypher.library import Library, TierList
from rules.words import slug


def with_library(catalogue: Catalogue, library: Library) -> Catalogue:
    """The catalogue wins where both have a name."""

    def joined(ours: tuple[traits.T, ...], more: tuple[traits.T, ...]) -> tuple[traits.T, ...]:
        taken = {slug(one.name) for one in ours}
        return (*ours, *(one for one in more if slug(one.name) not in taken))

    ours = {slug(ability.name) for ability in catalogue.abilities}
    more = (ability for name, ability in library.abilities_by_slug.items() if name not in ours)
    return Catalogue(
        types=catalogue.types,
        descriptors=joined(catalogue.descriptors, library.descriptors),
        foci=joined(catalogue.foci, library.foci),
        abilities=(*catalogue.abilities, *more),
    )


def list_for(lists: tuple[TierList, ...], name: str) -> TierList:
    return next((one for one in lists if slug(one.name) == slug(name)), TierList(name=name))


def abilities_called(catalogue: Catalogue, library: Library, names: Iterable[str]) -> list[Ability]:
    known = library.abilities_by_slug | {slug(one.name): one for one in catalogue.abilities}
    return [known[name] for name in dict.fromkeys(map(slug, names)) if name in known]


def allowed(catalogue: Catalogue, library: Library, type_name: str, focus_name: str, tier: int) -> list[Ability]:
    """The highest tier comes first."""
    listed = list(list_for(library.type_lists, type_name).abilities)
    # A focus of our own has its first tier among its effects already.
    ours = any(slug(focus.name) == slug(focus_name) and focus not in library.foci for focus in catalogue.foci)
    from_focus = [one for one in list_for(library.focus_lists, focus_name).abilities if one.tier > 1 or not ours]
    # The either-or of a later tier has a card of its own, and allows only one of the two.
    listed += [one for one in from_focus if one.fixed or one.tier == 1]
    later = sorted((one for one in listed if 1 < one.tier <= tier), key=lambda one: -one.tier)
    names = [one.name for one in later] + [one.name for one in traits.open_to(catalogue, type_name)]
    names += [one.name for one in listed if one.tier == 1]
    return abilities_called(catalogue, library, names)
