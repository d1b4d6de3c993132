"""What players get of a text (T27)."""

import msgspec
import pytest

from rules.campaign.notebook import handouts
from rules.core.notebook import Page, Picture
from rules.core.table import Table
from rules.shared.links import Targets
from rules.text import secrets, tags, tree, writing
from rules.text.reading import read
from rules.views.gm_version import gm_version

TABLE = Table(
    pages={2: Page(id=2, name="Weir", text="Wet. %%Deep.%%\n\n## Bank\nMud.", shown=1), 3: Page(id=3, name="Crypt")},
    pictures={4: Picture(id=4, name="map.png", key="KEY")},
)


def players_read(text):
    _, blocks = handouts.preview(TABLE, Page(id=1, name="Mill", text=text))
    return writing.markdown(blocks, lambda key: f"<{key}>")


SECRETS = [
    ("It turns. %%HUSH turns it.%% Ask.", "It turns. Ask."),
    ("It turns %%HUSH%%.", "It turns."),
    ("%%HUSH.%% It turns.", "It turns."),
    ("**It %%HUSH%% turns** %%HUSH%% *fast*", "**It turns** *fast*"),
    ("One\n%%HUSH\n\nHUSH%%\nFour", "One\nFour"),
    ("One\n\n%%HUSH%%\n\nThree", "One\n\nThree"),
    ("%%\n- HUSH\n- HUSH\n%%\nNo item", "No item"),
    ("- One\n- %%HUSH%%\n1. %%HUSH%%\n## %%HUSH%%\n- Five", "- One\n- Five"),
    ("- [ ] %%HUSH%%\n- [x] Done", "- [x] Done"),
    ("Open %%HUSH never closed\n\nHUSH", "Open"),
    ("50%%%HUSH%% left", "50 left"),
    # Tables.
    ("| a | b |\n|-|-|\n| %%HUSH%% | %%HUSH%% |\n| e | f |", "| a | b |\n|-|-|\n| e | f |"),
    ("| a | %%HUSH%% |\n|-|-|\n| e | %%HUSH|HUSH%% |", "| a |\n|-|\n| e |"),
    ("| a |\n|-|\n| e | %%HUSH |\n\nHUSH%%\n\nOut %%HUSH%%", "| a |\n|-|\n| e |\n\nOut"),
    ("| a | b |\n|-|-|\n| [[Crypt|him]] | [[Crypt\\|her]] |", "| a | b |\n|-|-|\n| him | her |"),
    # No number is missing.
    ("1. a\n2. %%HUSH%%\n3. c", "1. a\n2. c"),
    ("1. a\n\n%%\n2. HUSH\n%%\n\n3. c", "1. a\n2. c"),
    ("Clues:\n%%1. HUSH%%\n2. b", "Clues:\n\n1. b"),
    ("1. a\n2. %%HUSH%%\n\nThen\n\n3. c", "1. a\n\nThen\n\n2. c"),
    # A mark in code pairs only within it.
    ("```\nA %%HUSH%%\n```", "```\nA\n```"),
    ("```mermaid\nA\n%% HUSH\n```\n\nOut\n\n%%HUSH%%", "```\nA\n```\n\nOut"),
    ("```\nA\n%% HUSH\n%% HUSH\nB\n```", "```\nA\nB\n```"),
    ("Type `a%%` first. %%HUSH%% Out", "Type `a` first. Out"),
    ("%%HUSH\n```\n%% HUSH\n```\nHUSH%%\n\nOut", "Out"),
    # Where two readings are plausible, both hide.
    ("It`s %%HUSH`s HUSH%% HUSH %%HUSH%%", "It\\`s"),
    ("A\n\n    %%HUSH\n\nHUSH%%", "A"),
    ("A <!-- 50%% --> HUSH %%HUSH%%", "A"),
    ("---\nnote: %%\n---\nHUSH%% HUSH", ""),
    # The other kinds.
    ("A <!-- HUSH\n\n`-->` HUSH --> b <!-- HUSH", "A b"),
    ("A\n\n> [!secret]- HUSH\n> HUSH\nHUSH\n\nB", "A\n\nB"),
    ("> Aloud\n>\n> > [!GM]\n> > HUSH\n>\n> More", "> Aloud\n>\n> More"),
    ("- a\n- > [!gm] HUSH\n- b", "- a\n- b"),
    ("A <SECTION id=x class='big secret'>HUSH <section>HUSH</section>\n\nHUSH</section> b", "A b"),
    ('A\n\n    <section class="secret">\n\nHUSH\n\n    </section>\n\nB', "A\n\nB"),
    ("---\ntags: [HUSH]\n---\nA miller.", "A miller."),
    ("\ufeff---\r\nrole: HUSH\r\n---\r\nA miller.\r\n", "A miller."),
    ("\n---\rrole: HUSH\r---\rA miller.", "A miller."),
    ("Jump! `/call HUSH 9`", "Jump!"),
    # Links and pictures.
    ("Ask [[Crypt|the sexton]] or **[[Crypt]]**.", "Ask the sexton or **Crypt**."),
    ("Ask [[Crypt#HUSH|him]], [[HUSH/Oswin#HUSH]] ![[Crypt]] ![[Crypt|it]].", "Ask him, Oswin it."),
    ('Ask [him](HUSH%20a.md), [her](HUSH b.md "HUSH"), [it](file:///HUSH) [](HUSH.md).', "Ask him, her, it."),
    ("Ask [him](https://HUSH.example).", "Ask him."),
    ("Ask [him][1].\n\n[1]: HUSH.md", "Ask him."),
    ("Ask.\n[1]: HUSH two.md", "Ask."),
    ("[[Cr%%x%%ypt|Here]] [[HUSH|a [big]\nbeast]] [[HUSH|unclosed", "Here a [big] beast unclosed"),
    ("A door. ![[HUSH.png]] ![HUSH](art/HUSH.png) [[HUSH.pdf]] ![[HUSH.svg|30]]", "A door."),
    ('A <img src="HUSH.png"> <b>door', "A <b>door"),
    ('![HUSH](map.png "HUSH") [![HUSH](map.png)](HUSH.md) ![[map.png|300]]', "<KEY> <KEY> <KEY>"),
    ("`[[HUSH|code]]`", "`code`"),
    ("==a [b](HUSH==.md) [c ] d](HUSH.md)", "=\\=a b [c ] d"),
    ("See [[weir]], not [[Weir|the dam]].", "See [[Weir]], not the dam."),
]


@pytest.mark.parametrize(("text", "read_by_players"), SECRETS)
def test_players_read_a_page_as_if_it_had_never_had_the_secret(text, read_by_players):
    assert players_read(text) == read_by_players


@pytest.mark.parametrize(
    "text",
    [
        "# Mill\n\nIt **turns**, *slowly*, ~~not~~ ==now==.\nTwo `d6`.",
        "> Read aloud.\n\n> [!tip] Look up\n> At the beam.",
        "- [ ] Rope\n- [x] Lamp\n  - Oil\n\n3. Third\n4. Fourth",
        "A 5 \\* 3 grid, snake_case, <b>tags</b> & [brackets].\n\n---\n\n1\\. No list",
    ],
)
def test_a_page_without_secrets_is_given_as_it_was_written(text):
    assert players_read(text) == text


def test_an_embedded_note_is_drawn_if_it_is_shown():
    assert players_read("![[Weir]]") == "> [!note] Weir\n> Wet.\n>\n> ## Bank\n>\n> Mud."
    assert players_read("![[Weir#Bank]]") == "> [!note] Weir\n> ## Bank\n>\n> Mud."
    assert players_read("![[Mill]]").count("[!note]") == 1


def test_the_gm_reads_every_secret_and_none_of_its_marks():
    text = "A %%b%% <!-- c -->\n\n> [!secret] d\n> - e\n\n| f |\n|-|\n| g | %%h%% |"
    blocks = gm_version(Page(name="Mill", text=text), Targets(()))
    assert tree.words_of(blocks) == "A b c d e f g h"
    assert tree.Text("b", ("secret",)) in tree.walk(blocks)
    assert [block.kind for block in blocks if isinstance(block, tree.Box)] == [tree.SECRET]


def test_a_node_that_players_are_not_allowed_is_left_out():
    class Footnote(tree.Node, frozen=True):
        text: str

    version = handouts.PlayersVersion(handouts.Handouts(TABLE), Page(name="Mill"))
    said = tree.Paragraph((tree.Text("A"), Footnote("HUSH")))
    assert version.blocks((said, Footnote("HUSH"))) == (tree.Paragraph((tree.Text("A"),)),)


@pytest.mark.parametrize(
    "text", ["*" * 600 + "a" + "*" * 600, "> " * 600 + "a", "- " * 600 + "a", "[" * 600 + "a" + "](b)" * 600]
)
def test_no_page_makes_a_deep_tree(text):
    assert len(msgspec.json.encode(read(text))) < 9000 and len(players_read(text)) < 9000


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("A blade %%cursed%%.", "A blade."),
        ("A blade <!-- cursed --> of [[Orlok|a lord]].\n- %%bites%%\n- shines", "A blade of a lord.\n- shines"),
        ("Heals [2] %%then kills", "Heals [2]"),
        ("<b>a</b>  *as typed*", "<b>a</b>  *as typed*"),
    ],
)
def test_a_plain_text_loses_its_secrets_and_nothing_else(text, public):
    assert secrets.for_players(text) == public


def test_a_tag_may_begin_with_a_digit_and_code_has_none():
    text = "#1st-session #12 a#b `#ffcc00`\n```\n#ffcc01\n```\n#Rumour"
    assert tags.tags_and_aliases(text) == (("1st-session", "rumour"), ())
