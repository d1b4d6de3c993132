"""Each thing that can be printed. A game's own layout is handed in for its characters."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from gmdesk.model import journal, reference
from gmdesk.model.campaign import Campaign
from gmdesk.model.foe_listing import FoeListing
from gmdesk.printing.blocks import Band, Block, Document, Grid, Heading, Line, Masthead, Paragraph, Span, boxes
from gmdesk.printing.layout import C, PaperLayout
from rules.campaign import encounters
from rules.core.table import Encounter, Item
from rules.refusal import Refusal
from rules.words import dotted, shortened, spans


def _as_players_know_it(item: Item) -> Item:
    if not item.unidentified:
        return item
    # A cypher counts against the limit, so that much is known of it.
    return Item(name=item.told, kind="cypher" if item.kind == "cypher" else "gear")


def summary(campaign: Campaign, layout: PaperLayout[C], character: C, *, current: bool = True) -> Document:
    """With `current`, wounds, spent points and conditions are filled in."""
    # The layouts are never given a secret.
    shown = replace(
        character,
        note="",
        conditions=tuple(one for one in character.conditions if current and not one.hidden),
        items=tuple(_as_players_know_it(item) for item in character.items),
    )
    aside = dotted(character.player and f"Played by {character.player}", campaign.title)
    masthead = Masthead(character.name, aside=aside, portrait=campaign.file.picture(character.portrait))
    return layout.summary(campaign.scene(), shown, masthead, current)


def blank(campaign: Campaign, layout: PaperLayout[C]) -> Document:
    return layout.blank(campaign.scene())


def party(campaign: Campaign, layout: PaperLayout[C], characters: Sequence[C]) -> Document:
    """For the GM, whose notes are on it."""
    scene = campaign.scene()
    rows = [(dotted(one.name, shortened(one.player, 60)), *layout.party_row(scene, one)) for one in characters]
    about: list[Block] = []
    for one in characters:
        about += [Heading(one.name), Paragraph(((scene.game.summary(scene.table, one).subtitle, "plain"),))]
        lines = (*layout.party_lines(scene, one), Line("Notes", one.notes), Line("GM's note", one.note))
        about += [line for line in lines if line.text]
    top = (Masthead("The party", campaign.title, "For the GM alone"), Grid((("", *layout.party_columns), *rows), 0.17))
    return Document("The party", (Band(top), Band(tuple(about), 2, whole=200)), notes=True)


def rules(campaign: Campaign, game_topics: tuple[reference.Topic, ...]) -> Document:
    blocks: list[Block] = []
    for topic in reference.in_force(campaign.scene(), game_topics):
        if lines := [Line(rule.title, rule.text) for rule in topic.rules if rule.brief]:
            blocks += [Heading(topic.title), *lines]
    masthead = Masthead(campaign.game.title, f"The rules as played in {campaign.title}")
    return Document(campaign.game.title, (Band((masthead,)), Band(tuple(blocks), 2, 10.5)))


def night(campaign: Campaign, which: journal.Night, *, secrets: bool = False) -> Document:
    def emphasised(marked: str) -> tuple[Span, ...]:
        return tuple((text, "bold" if tone in ("name", "secret") else "plain") for text, tone in spans(marked))

    story = journal.paragraphs(campaign, which, secrets=secrets) or ["Nothing of note happened."]
    masthead = Masthead("Last time…", which.title, campaign.title)
    return Document(which.title, (Band((masthead,)), Band(tuple(Paragraph(emphasised(one)) for one in story), 1, 11)))


def encounter(campaign: Campaign, listing: FoeListing[Any], which: Encounter) -> Document:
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
        blocks += [Paragraph(((paragraph, "muted"),)) for paragraph in foe.text.splitlines() if paragraph]
        if foe.note:
            blocks.append(Line("GM's note", foe.note))
    masthead = Masthead(which.name, encounters.told(encounters.prepared(table, which)), campaign.title)
    top: tuple[Block, ...] = (masthead, Line("GM's note", which.note)) if which.note else (masthead,)
    return Document(which.name, (Band(top, size=10), Band(tuple(blocks), 2, 10, whole=300)), notes=True)
