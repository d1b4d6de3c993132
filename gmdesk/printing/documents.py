"""Each thing that can be printed. A game's own layout is handed in for its characters."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gmdesk.model import journal, reference
from gmdesk.model.campaign import Campaign
from gmdesk.model.foe_listing import FoeListing
from gmdesk.printing import parts
from gmdesk.printing.blocks import (
    Band,
    Block,
    Card,
    Cards,
    Document,
    Grid,
    Heading,
    Line,
    Masthead,
    Paragraph,
    Span,
    boxes,
)
from gmdesk.printing.layout import C, PaperLayout
from gmdesk.printing.look import PLAIN, Look
from gmdesk.printing.pictograms import Pictogram
from rules.campaign import encounters
from rules.core.table import Encounter, Foe, Item, Table
from rules.refusal import Refusal
from rules.shared.belongings import loot
from rules.views.public_copy import public_copy
from rules.words import dotted, shortened, spans


def _as_players_know_it(item: Item) -> Item:
    if not item.unidentified:
        return public_copy(item)
    # A cypher counts against the limit, so that much is known of it.
    return Item(name=item.told, kind="cypher" if item.kind == "cypher" else "gear")


def summary(
    campaign: Campaign, layout: PaperLayout[C], character: C, *, current: bool = True, portrait: bool = True
) -> Document:
    """With `current`, wounds, spent points and conditions are filled in."""
    # The layouts are never given a secret.
    conditions = tuple(one for one in character.conditions if current and not one.hidden)
    known = replace(character, conditions=conditions, items=tuple(map(_as_players_know_it, character.items)))
    shown = public_copy(known, (*campaign.game.public_fields, "notes"))
    aside = dotted(shown.player and f"Played by {shown.player}", campaign.title)
    image = campaign.file.picture(character.portrait) if portrait else b""
    masthead = Masthead(shown.name, aside=aside, portrait=image)
    return replace(layout.summary(campaign.scene(), shown, masthead, current), look=layout.look)


def blank(campaign: Campaign, layout: PaperLayout[C]) -> Document:
    return replace(layout.blank(campaign.scene()), look=layout.look)


def party(campaign: Campaign, layout: PaperLayout[C], characters: Sequence[C]) -> Document:
    """For the GM, whose notes are on it."""
    scene = campaign.scene()
    rows = [(dotted(one.name, shortened(one.player, 60)), *layout.party_row(scene, one)) for one in characters]
    about: list[Block] = []
    for one in characters:
        about += [Heading(one.name), Paragraph(((scene.game.summary(scene.table, one).subtitle, "plain"),))]
        lines = (*layout.party_lines(scene, one), Line("Notes", one.notes), Line("GM's note", one.note))
        about += [line for line in lines if line.text]
    top = (
        Masthead("The party", campaign.title, "For the GM alone"),
        Grid((("Character", *layout.party_columns), *rows), 0.17),
    )
    return Document("The party", (Band(top), Band(tuple(about), 2, whole=200)), notes=True, look=layout.look)


def rules(campaign: Campaign, layout: PaperLayout[C], game_topics: tuple[reference.Topic, ...]) -> Document:
    scene = campaign.scene()
    blocks: list[Block] = []
    for topic in reference.in_force(scene, game_topics):
        blocks += parts.section(topic.title, (parts.rule_block(rule) for rule in topic.rules if rule.brief))
    masthead = Masthead(campaign.game.title, aside=f"The rules as played in {shortened(campaign.title, 80)}", slim=True)
    bands = (Band((masthead,)), Band(tuple(blocks), 3, 10, whole=0))
    strip = (layout.odds(scene),) if layout.odds else ()
    return Document(campaign.game.title, bands, strip, look=layout.look, shrinks=36)


def _pictogram(item: Item) -> Pictogram:
    if item.unidentified:
        return "unknown"
    return "ranged" if item.kind == "weapon" and item.ranged else item.kind


def _card(layout: PaperLayout[C], item: Item, holder: str) -> Card:
    known = _as_players_know_it(item)
    return Card(
        "Unidentified" if item.unidentified else known.name,
        _pictogram(item),
        parts.item_facts(known, layout.item_figure(known)),
        known.text,
        parts.item_boxes(known, current=True),
        holder,
    )


def cards(
    layout: PaperLayout[C], characters: Sequence[C], stash: Sequence[Item] = (), *, cyphers_only: bool = False
) -> Document:
    """A card for each item that they carry, and for each in the stash."""
    held = [(item, f"Carried by {shortened(one.name, 30)}") for one in characters for item in one.items]
    held += [(item, "In the stash") for item in stash]
    made = tuple(_card(layout, item, holder) for item, holder in held if item.kind == "cypher" or not cyphers_only)
    if not made:
        raise Refusal(f"None of these characters carries {'a cypher' if cyphers_only else 'an item'}.")
    return Document("Cards", (Band((Cards(made),), size=9.5),), look=layout.look, cut_up=True)


def night(campaign: Campaign, which: journal.Night, look: Look = PLAIN, *, secrets: bool = False) -> Document:
    def emphasised(marked: str) -> tuple[Span, ...]:
        return tuple((text, "bold" if tone in ("name", "secret") else "plain") for text, tone in spans(marked))

    story: list[Block] = [
        Heading(one.text) if one.heading else Paragraph(emphasised(journal.marked(one)))
        for one in journal.recap(campaign, which, secrets=secrets)
    ] or [Paragraph(emphasised("Nothing of note happened."))]
    masthead = Masthead("Last time…", which.title, campaign.title)
    return Document(which.title, (Band((masthead,)), Band(tuple(story), 1, 11)), look=look)


def _loot_and_note(table: Table, carrier: Foe | Encounter) -> list[Line]:
    lines = Line("Loot", loot.in_words(table, carrier.loot)), Line("GM's note", carrier.note)
    return [line for line in lines if line.text]


def encounter(campaign: Campaign, listing: FoeListing[Any], which: Encounter, look: Look = PLAIN) -> Document:
    if not which.groups:
        raise Refusal(f"{which.name} has no foes yet.")
    table = campaign.table
    blocks: list[Block] = []
    for group in which.groups:
        foe = table.bestiary[group.entry]
        blocks.append(Heading(foe.name, dotted(listing.figures(foe), "hidden" if group.hidden else "")))
        blocks += [Line(one.name, one.figure) for one in listing.threats(foe)]
        health = boxes(foe.max_health)
        for number in range(1, group.count + 1):
            blocks.append(
                Line(f"No. {number}" if group.count > 1 else "Health", "" if health else "_" * 24, ticks=health)
            )
        blocks += [Paragraph(((paragraph, "italic"),)) for paragraph in foe.text.splitlines() if paragraph]
        blocks += _loot_and_note(table, foe)
    masthead = Masthead(which.name, encounters.told(encounters.prepared(table, which)), campaign.title)
    top: tuple[Block, ...] = (masthead, *_loot_and_note(table, which))
    return Document(which.name, (Band(top, size=10), Band(tuple(blocks), 2, 10, whole=300)), notes=True, look=look)
