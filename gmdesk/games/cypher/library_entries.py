"""The Cypher catalogue and the GM's import as entries of the book, each with the form that gives it."""

from functools import partial

from gmdesk.games.cypher import library_file
from gmdesk.games.cypher.choices import gifts
from gmdesk.games.cypher.reference import facts
from gmdesk.importing.findings import paragraphs
from gmdesk.model.library_listing import Book, BookEntry
from rules.campaign.notebook import shelves, table_rows
from rules.campaign.notebook.random_tables import WriteTable
from rules.core.action import Action
from rules.core.form import Form
from rules.core.notebook import Row
from rules.core.scene import Scene
from rules.cypher.catalogue import Ability, Catalogue, CharacterType, Focus, Trait
from rules.cypher.character import tiers
from rules.cypher.character.creation import Choose, catalogue_of
from rules.cypher.character.from_library import Kind, TakeFromLibrary, items_of
from rules.cypher.library import Library, LibraryItem, LibraryTable, TierList
from rules.cypher.records import Character
from rules.cypher.views.player_sheet import item_figure
from rules.game import Game
from rules.refusal import Refusal
from rules.words import counted, dotted, first_few, listed, slug

INVITATION = (
    "Import your own copy of CSRD.json once, and every campaign on this computer can take from its abilities, "
    "cyphers, artifacts, equipment, descriptors, foci and tables."
)


def book(game: Game) -> Book:
    library, problem = library_file.load()
    catalogue = tiers.with_library(catalogue_of(game), library)
    sources: dict[str, list[str]] = {}
    for tier_list in (*library.type_lists, *library.focus_lists):
        for one in tier_list.abilities:
            sources.setdefault(slug(one.name), []).append(f"{tier_list.name} (tier {one.tier})")
    return Book(
        [
            *(_ability(one, sources.get(slug(one.name), [])) for one in catalogue.abilities),
            *map(_item, items_of(game)),
            *map(_descriptor, catalogue.descriptors),
            *(_focus(one, tiers.list_for(library.focus_lists, one.name)) for one in catalogue.foci),
            *(_type(one, tiers.list_for(library.type_lists, one.name)) for one in catalogue.types),
            *map(_table, library.tables),
        ],
        problem or (INVITATION if library == Library() else ""),
    )


def _someone(form: Form, scene: Scene) -> int:
    if not (party := scene.table.every(Character)):
        raise Refusal("Add a character to the party first.")
    return form.someone("to", "To", party, scene.actor).id


def _give(form: Form, scene: Scene, name: str, kind: Kind) -> Action:
    who = _someone(form, scene)
    unidentified = kind in ("cypher", "artifact") and form.toggle("unidentified", "Unidentified")
    return TakeFromLibrary(title=name, kind=kind, to=who, unidentified=unidentified)


def _ability(ability: Ability, sources: list[str]) -> BookEntry:
    applied = "The GM applies its effect." if ability.gm_applies else "gmdesk applies its effect."
    return BookEntry(
        kind="Ability",
        name=ability.name,
        figure=ability.price,
        facts=first_few(sources or list(ability.types), 8),
        text=paragraphs(ability.text, applied),
        form=partial(_give, name=ability.name, kind="ability"),
    )


def _item(thing: LibraryItem) -> BookEntry:
    return BookEntry(
        kind=thing.kind.capitalize(),
        name=thing.name,
        figure=f"level {thing.item.level}" if thing.item.level else item_figure(thing.item),
        facts=dotted(f"depletion {thing.item.depletion}" if thing.item.depletion else "", ", ".join(thing.tags)),
        text=thing.item.text,
        form=partial(_give, name=thing.name, kind=thing.kind),
    )


def _descriptor(descriptor: Trait) -> BookEntry:
    def choose(form: Form, scene: Scene) -> Action:
        form.say("It takes the place of the character's descriptor.")
        return Choose(who=_someone(form, scene), descriptor=descriptor.name, own=Catalogue(descriptors=(descriptor,)))

    return BookEntry(
        kind="Descriptor", name=descriptor.name, facts=gifts(descriptor), text=descriptor.text, form=choose
    )


def _focus(focus: Focus, tier_list: TierList) -> BookEntry:
    def choose(form: Form, scene: Scene) -> Action:
        form.say("It takes the place of the character's focus.")
        return Choose(who=_someone(form, scene), focus=focus.name, own=Catalogue(foci=(focus,)))

    text = paragraphs(focus.text, _by_tier(tier_list))
    return BookEntry(kind="Focus", name=focus.name, facts=facts(focus), text=text, form=choose)


def _type(kind: CharacterType, tier_list: TierList) -> BookEntry:
    return BookEntry(kind="Type", name=kind.name, facts=facts(kind), text=paragraphs(kind.text, _by_tier(tier_list)))


def _by_tier(tier_list: TierList) -> str:
    lines = []
    for tier in sorted({one.tier for one in tier_list.abilities}):
        parts = [listed(tier_list.at(tier, fixed=True))]
        if choices := tier_list.at(tier, fixed=False):
            parts.append(f"a choice of {listed(choices, 'or')}")
        lines.append(f"Tier {tier}: {'; '.join(filter(None, parts))}.")
    return paragraphs(*lines)


def _table(table: LibraryTable) -> BookEntry:
    rows = table_rows.written(table.rows)

    def take(form: Form, scene: Scene) -> Action:
        if shelves.exactly(scene.table.random_tables.values(), table.name):
            raise Refusal("This campaign has the table: draw from it in the notebook.")
        if not table.fault:
            return TakeFromLibrary(title=table.name, kind="table")
        if form.toggle("even", "Give every row the same chance"):
            even = [Row(place, place, row.text) for place, row in enumerate(table.rows, 1)]
            return WriteTable(table=table.name, rows=table_rows.written(even))
        form.new_row()
        mended = form.text("rows", "Rows", rows, prose=True)
        form.new_row()
        return WriteTable(table=table.name, rows=mended)

    return BookEntry(
        kind="Table",
        name=table.name,
        figure=dotted(table.die, "needs mending" if table.fault else ""),
        facts=counted(len(table.rows), "row"),
        text=paragraphs(table.text, rows),
        warning=f"{table.fault} Mend the rows above, or give them all the same chance." if table.fault else "",
        form=take,
        button="Take into the campaign",
    )
