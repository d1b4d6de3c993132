"""A page of the notebook on paper."""

import random

import pytest
from PySide6.QtGui import QImage, QImageIOHandler, QImageWriter

from gmdesk.importing.notebook import gallery_files
from gmdesk.printing import notebook, output
from gmdesk.printing.blocks import Grid, Heading, Paragraph
from gmdesk.printing.look import PLAIN
from gmdesk.printing.paging import typeset
from rules.campaign.notebook import pages
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.core.notebook import Page, Picture
from tests import images
from tests.driving import picture
from tests.printing import reading
from tests.printing.reading import read, squashed, text, text_of_file

pytestmark = pytest.mark.usefixtures("qapp")


def printed(desk, markdown, **options):
    return notebook.page(desk, Page(id=99, name="Mill", text=markdown), PLAIN, **options)


def blocks(desk, markdown):
    return list(printed(desk, markdown).bands[0].blocks[1:])


def test_markdown_is_set_and_html_stays_text(campaign):
    markdown = (
        "# Mill\n## Inside\nA **wet** <b>floor</b> &amp; [[Cellar|a hatch]]\n\n3. rope\n   - cut\n4. flour\n\n> Hush"
    )
    assert blocks(campaign("d4"), f"{markdown}\n\n|d4|Rumour|\n|-|-|\n|1|*Bones*|") == [
        Heading("Inside"),
        Paragraph((("A ", "plain"), ("wet", "bold"), (" <b>floor</b> & a hatch", "plain"))),
        Paragraph((("rope", "plain"),), 1, "3."),
        Paragraph((("cut", "plain"),), 2, "•"),
        Paragraph((("flour", "plain"),), 1, "4."),
        Paragraph((("Hush", "plain"),), 1, quoted=True),
        Grid((("d4", "Rumour"), ("1", "Bones")), 0.375, align=0),
    ]


def test_secrets_leave_no_trace_unless_they_are_asked_for(campaign):
    desk = campaign("d4")
    markdown = "---\nowner: MARKER\n---\nThe wheel %%MARKER%% turns.\n\n- one\n- %%MARKER%%\n\n%%\n## MARKER"
    assert printed(desk, markdown) == printed(desk, "The wheel turns.\n\n- one")
    for_the_gm = text(printed(desk, markdown, secrets=True))
    assert for_the_gm.count("MARKER") == 3 and "for the GM alone" in for_the_gm


def test_a_picture_is_printed_unless_it_is_a_secret(campaign, tmp_path):
    desk = campaign("d4")
    key = images.stored(desk, picture(tmp_path / "map.png").read_bytes())
    desk.do(AddToNotebook(additions=Additions(pictures=(Picture(name="map.png", key=key),))))
    for markdown, secrets, count in (
        ("![[map.png]]", False, 1),
        ("%%![[map.png]]%%", False, 0),
        ("%%![[map.png]]%%", True, 1),
    ):
        assert len(read(printed(desk, markdown, secrets=secrets))[0].images) == count


@pytest.mark.parametrize("form", ["{}", "# {}", "|a|b|\n|-|-|\n|1|{}|", "> " * 15 + "{}"])
def test_nothing_runs_off_the_paper(campaign, form):
    words = [f"word{number}x" for number in range(900)]
    document = printed(campaign("d4"), form.format(" ".join(words)))
    assert [word for word in text(document).split() if word.startswith("word")] == words
    size = output.size_of("letter")
    assert all(page.height < size[1] for page in typeset([document], size))


def test_any_jumble_of_marks_can_be_printed(campaign):
    desk, dice = campaign("d4"), random.Random(1)
    marks = (
        "\n",
        "\n\n",
        "- ",
        "1. ",
        "> ",
        "# ",
        "|a|b|\n|-|-|\n|",
        "|",
        "**",
        "*",
        "%%",
        "`",
        "```",
        "---",
        "![[x.png]]",
        "z",
    )
    for _ in range(100):
        document = printed(desk, "".join(dice.choices(marks, k=14)), secrets=dice.random() < 0.5)
        assert len(typeset([document], output.size_of("a4"))) == 1


def test_the_command_takes_pages_by_name(gmdesk, campaign_file, tmp_path):
    path, out = campaign_file("d4", 'page "Old Mill" text="It turns. %%MARKER%%"'), tmp_path / "page.pdf"
    assert gmdesk("print", path, "old", "--page", "notebook", "-o", out)[0] == 0
    assert squashed("It turns.") in text_of_file(out) and "MARKER" not in text_of_file(out)
    assert gmdesk("print", path, "old", "--page", "notebook", "--secrets", "-o", out)[0] == 0
    assert "MARKER" in text_of_file(out)
    for arguments, cause in (
        (("--page", "notebook"), "Name the page"),
        (("Ford", "--page", "notebook"), "There is no page called “Ford”"),
        (("--secrets",), "only with --page notebook"),
    ):
        status, _, said = gmdesk("print", path, *arguments, "-o", out)
        assert status == 1 and cause in said


def test_a_photograph_taken_on_its_side_is_printed_upright(campaign, tmp_path):
    writer = QImageWriter(str(tmp_path / "map.jpg"))
    writer.setTransformation(QImageIOHandler.Transformation.TransformationRotate90)
    stored = QImage(60, 40, QImage.Format.Format_RGB32)
    stored.fill("tan")
    assert writer.write(stored)
    writer.device().close()
    desk = campaign("d4")
    gallery_files.add(desk, "map.jpg", (tmp_path / "map.jpg").read_bytes())
    (image,) = read(printed(desk, "![[map.jpg]]"))[0]["/Resources"]["/XObject"].values()
    assert (image["/Width"], image["/Height"]) == (40, 60)


def test_the_gms_copy_marks_a_secret_in_a_cell(campaign, qapp):
    played = campaign("d4")
    played.do(pages.WritePage(page="Sky", text="| d6 | Sky |\n|-|-|\n| 1 | Rain %%of acid%% |"))
    printed = notebook.page(played, pages.named(played.table, "Sky"), PLAIN, secrets=True)
    assert "Rain [secret: of acid]" in reading.text(printed)
