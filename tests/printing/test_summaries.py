"""The PDFs, read back."""

import itertools
import os
import random
import subprocess
import sys

import pypdf
import pytest
from msgspec.structs import replace

from gmdesk.games.cypher import builder
from gmdesk.games.registry import (
    plugin_of,
)
from gmdesk.model import journal
from gmdesk.model.trial_character import drafted
from gmdesk.printing import documents, output
from gmdesk.printing.blocks import Grid, Heading, Line, as_text
from gmdesk.printing.paging import typeset
from rules.core.form import Form
from rules.core.table import Character, Item
from rules.cypher.rolls.checks import Check
from rules.shared.editing import Portray, Set
from rules.views.preview import percent, preview
from tests import images
from tests.driving import named, picture
from tests.printing.reading import read, squashed, text
from tests.sheets import section

pytestmark = pytest.mark.usefixtures("qapp")


def summary(campaign, name, **options):
    return documents.summary(campaign, plugin_of(campaign.game).paper(), named(campaign.table, name), **options)


@pytest.mark.parametrize(("game", "paper"), list(itertools.product(["d4", "cypher"], output.PAPERS)))
def test_each_sample_character_is_one_page_with_all_of_their_sheet(campaign, game, paper):
    desk = campaign(game, sample=True)
    for character in desk.table.every(Character):
        (page,) = read(documents.summary(desk, plugin_of(desk.game).paper(), character), paper)
        assert round(page.mediabox.width) == {"a4": 595, "letter": 612}[paper]
        printed, sheet = squashed(page.extract_text()), plugin_of(desk.game).sheet(desk.scene(), character)
        entries = [entry for title in ("Attacks", "Abilities") for entry in section(sheet, title).entries]
        wanted = [character.name, sheet.subtitle, "Notes", *(item.name for item in character.items)]
        for words in wanted + [words for entry in entries for words in (entry.name, entry.figure, entry.text)]:
            assert squashed(words) in printed
    for document in (
        documents.blank(desk, plugin_of(desk.game).paper()),
        documents.party(desk, plugin_of(desk.game).paper(), desk.table.every(Character)),
    ):
        assert len(read(document, paper)) == 1


def test_a_cypher_summary_has_every_field_and_no_secret(campaign, tmp_path):
    lines = (
        "set Tor player=Sam xp=7 money=120 notes=Afraid-of-geese",
        "damage Tor 6",
        "break Tor Maul",
        "note Tor MARKER",
    )
    secrets = (
        "condition Tor MARKER hidden=yes",
        "item Tor MARKER kind=cypher level=MARKER text=MARKER unidentified=yes",
    )
    desk = campaign("cypher", *lines, *secrets, "condition Tor dazed", sample=True)
    key = images.stored(desk, picture(tmp_path / "tor.png").read_bytes())
    desk.do(Portray(who=named(desk.table, "Tor").id, key=key))
    printed = text(summary(desk, "Tor"))
    for words in (
        *(
            "Played by Sam",
            "Might 21 Edge 2 Defense +0 now 17",
            "Coins now 120",
            "Effort cap 3 points",
            "Armor 2",
            "XP now 7",
            "ten hours",
        ),
        *("debilitated", "Maul (broken)", "+0 to hit · 7 damage", "Perception struggling −3", "Foe cannot move"),
        *("Break its weapon", "Afraid-of-geese", "dazed", "something unidentified", "Each point from the roll's pool"),
    ):
        assert squashed(words) in squashed(printed)
    assert "MARKER" not in printed + as_text(summary(desk, "Tor"))
    assert "MARKER" in text(documents.party(desk, plugin_of(desk.game).paper(), desk.table.every(Character)))
    assert len(read(summary(desk, "Tor"))[0].images) == 1
    assert not read(summary(desk, "Tor", portrait=False))[0].images
    assert "Might 21 Edge 2 Defense +0 now Speed" in text(summary(desk, "Tor", current=False))
    desk.run("rule preset=book")
    assert all(
        words in text(summary(desk, "Tor")) for words in ("1 level", "1d6 + tier", "A level adds 3", "costs nothing")
    )


def test_the_longer_book_rules_still_leave_one_page(campaign):
    desk = campaign("cypher", "rule preset=book", sample=True)
    assert [
        len(read(documents.summary(desk, plugin_of(desk.game).paper(), one), "letter"))
        for one in desk.table.every(Character)
    ] == [1] * 4


def test_a_d4_summary_has_every_field(campaign):
    printed = squashed(text(summary(campaign("d4", "damage Harran 1", sample=True), "Harran the Wise")))
    for words in (
        "Health 4 at most now 3",
        "Insightful 2",
        "last stand",
        "no ammunition",
        "Adventuring Gear any basic equipment 3",
        "Bandages +1 die at a rest 2",
    ):
        assert squashed(words) in printed
    assert squashed("Insightful, 2d4 44% 31% 19% 6% 75%") in printed


@pytest.mark.parametrize("preset", ["house", "book"])
def test_the_printed_odds_are_the_rules_own(campaign, preset):
    desk = campaign("cypher", f"rule preset={preset}", sample=True)
    (grid,) = [block for block in summary(desk, "Tor").strip[0].blocks if isinstance(block, Grid)]
    checks = (Check(who=named(desk.table, "Tor").id, pool="might", difficulty=3 * level) for level in range(1, 11))
    row = next(row for row in grid.rows if row[0].startswith("Might check"))
    assert row[1:] == tuple(percent(preview(desk.game, desk.table, check).chance) for check in checks)


def test_every_first_tier_sentence_fits_one_page(campaign):
    desk, dice = campaign("cypher"), random.Random(1)
    catalogue = desk.game.catalogue
    for kind in catalogue.types:
        summaries = []
        for descriptor, focus in itertools.product(catalogue.descriptors, catalogue.foci):
            picks = {"name": "Someone", "type": kind.name, "descriptor": descriptor.name, "focus": focus.name}
            picks |= {"weapon 1": "light:melee", "weapon 2": "medium:bow", "armor": "1", "shield": "yes"}
            open_to = [one.name for one in catalogue.abilities if kind.name in one.types]
            picks |= {f"ability {place}": name for place, name in enumerate(dice.sample(open_to, 3), 1)}
            character = drafted(desk.scene(), builder.ask(Form(picks), desk.scene())).actor_as(Character)
            summaries.append(documents.summary(desk, plugin_of(desk.game).paper(), character))
        assert len(typeset(summaries, output.size_of("letter"))) == len(summaries), kind.name


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_nothing_is_cut(campaign, game):
    words = [f"word{number}x" for number in range(1000)]
    desk = campaign(game, sample=True)
    who = desk.table.roster[0]
    desk.do(Set(who=who, extras={"name": "Ann", "notes": "Q" * 3000, "player": "Z" * 900}))
    desk.run(f'learn Ann Saga text="{" ".join(words)}"')
    pages = [page.extract_text() for page in read(summary(desk, "Ann"))]
    assert len(pages) > 1 and all(page.startswith("Ann") for page in pages)
    assert [word for word in " ".join(pages).split() if word.startswith("word") and word.endswith("x")] == words
    assert ("".join(pages).count("Q"), "".join(pages).count("Z")) == (3000, 900)


@pytest.mark.parametrize(
    "name", ["<b>Bold</b> {{ x }} &amp;", "Zoë d'Açaí, office fiancée", "Жанна", "山田 太郎", "W" * 200]
)
def test_a_name_prints_as_typed(campaign, name):
    desk = campaign("d4", "pc Ann")
    document = documents.summary(desk, plugin_of(desk.game).paper(), replace(named(desk.table, "Ann"), name=name))
    if name.startswith("山") and output.missing_letters([document]):
        pytest.skip("no CJK font is installed")
    assert squashed(name) in squashed(text(document))


def test_a_letter_that_no_font_has_is_reported(campaign):
    desk = campaign("d4", "pc Ann", "pc \U00018b00")
    assert not output.missing_letters([summary(desk, "Ann")])
    if warning := output.missing_letters([summary(desk, "\U00018b00")]):
        assert "\U00018b00" in warning


def test_the_blank_d4_sheet_has_the_three_uses_of_gear(campaign):
    desk = campaign("d4")
    blocks = [block for band in documents.blank(desk, plugin_of(desk.game).paper()).bands for block in band.blocks]
    (gear,) = [block for block in blocks if isinstance(block, Line) and block.name == "Adventuring Gear"]
    assert len(gear.ticks) == 3


def test_a_skill_says_how_well_it_is_known_and_names_a_bonus_apart(campaign):
    desk = campaign("cypher", sample=True)
    skills = {"lore-(old)": "specialized", "jumping": "trained"}
    tor = replace(named(desk.table, "Tor"), skills=skills, skill_bonuses={"jumping": 6, "lifting-(heavy)": 2})
    lines = as_text(documents.summary(desk, plugin_of(desk.game).paper(), tor)).splitlines()
    assert {"- Lore (old) (+6): specialized", "- Jumping (+9): trained, +6 bonus"} <= set(lines)
    assert "- Lifting (heavy) (+2): +2 bonus" in lines


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_section_that_runs_on_is_headed_again_in_each_column(campaign, game):
    desk = campaign(game, sample=True)
    many = tuple(Item(name=f"Thing {number}") for number in range(150))
    character = replace(desk.table.every(Character)[0], items=many)
    pages = read(documents.summary(desk, plugin_of(desk.game).paper(), character))
    assert squashed(pages[1].extract_text()).count("ItemscontinuedThing") == 2


@pytest.mark.parametrize("game", ["d4", "cypher"])
def test_a_limited_ability_has_a_box_for_each_use(campaign, game):
    desk = campaign(game, sample=True)
    first = desk.table.every(Character)[0]
    desk.run(f'learn "{first.name}" Roar text=Loud. uses=3 per=fight')
    *others, roar = named(desk.table, first.name).abilities
    character = replace(first, abilities=(*others, replace(roar, used=1)))
    for current, crossed in ((True, [False, False, True]), (False, [False, False, False])):
        body = documents.summary(desk, plugin_of(desk.game).paper(), character, current=current).bands[1].blocks
        (line,) = [block for block in body if isinstance(block, Line) and block.name == "Roar"]
        assert line.figure == "3 uses a fight" and [tick.on for tick in line.ticks] == crossed


def test_the_journal_and_an_encounter(campaign):
    lines = ("log Found-the-key public=yes", "log MARKER", "keep Ogre", "encounter Ford foe=Ogre count=2 note=Dusk")
    desk = campaign("cypher", *lines, "loot entry=Ogre item=Salt", "loot encounter=Ford money=9", sample=True)
    story = text(documents.night(desk, journal.nights(desk)[0]))
    assert "Found-the-key" in story and "MARKER" not in story
    page = text(documents.encounter(desk, plugin_of(desk.game).foe_listing(), *desk.table.encounters.values()))
    assert all(words in page for words in ("2 × Ogre", "Dusk", "No. 2", "Thrown rock", "health 20", "Salt", "9 coins"))


@pytest.mark.skipif(
    sys.platform != "linux", reason="others always have a display, and Qt's Windows platform aborts under Wine 8"
)
def test_the_command_needs_no_display(campaign_file, tmp_path):
    bare = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [
        sys.executable,
        "-m",
        "gmdesk",
        "print",
        campaign_file("d4", sample=True),
        "bry",
        "dova",
        "-o",
        tmp_path / "a.pdf",
    ]
    done = subprocess.run(command, env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert [page.extract_text()[:4] for page in pypdf.PdfReader(tmp_path / "a.pdf").pages] == ["Bryn", "Dova"]


def test_a_refused_print_leaves_no_file(gmdesk, campaign_file, tmp_path):
    path, folder = campaign_file("d4", sample=True), tmp_path / "out"
    folder.mkdir()
    for arguments in (
        ("Nobody", "-o", folder / "a.pdf"),
        ("-o", folder / "no" / "a.pdf"),
        ("-o", folder),
        ("-o", path),
    ):
        status, _, said = gmdesk("print", path, *arguments)
        assert (status, said.count("\n"), list(folder.iterdir())) == (1, 1, [])


def test_a_scene_has_a_heading_in_the_printed_journal(campaign):
    desk = campaign("d4", "page Mill text=Dark shown=yes", "pc Ann")
    assert documents.night(desk, *journal.nights(desk)).bands[1].blocks[0] == Heading("Mill")
