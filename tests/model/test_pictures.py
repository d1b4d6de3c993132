"""One way in for pictures, and nothing but pixels out to the players (T27)."""

import pytest
from PIL import Image, PngImagePlugin

from gmdesk.importing.notebook import gallery_files
from gmdesk.model import pictures
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.printing.stored_picture import decoded
from gmdesk.storage.savefile import picture_key
from rules.campaign.notebook import gallery
from rules.refusal import Refusal
from rules.shared.editing import Portray
from tests import images


def annotated(kind, words):
    """A picture on its side, with the words wherever its kind of file can hold them."""
    exif, texts = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E], exif[0x0112] = words.decode(), 6
    texts.add_text("Title", words.decode())
    options = {"exif": exif, "comment": words, "xmp": words, "icc_profile": words, "pnginfo": texts}
    return images.saved(Image.new("RGB", (40, 20), "teal"), kind, **options) + words


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_players_get_the_same_bytes_whatever_a_stored_picture_says_of_itself(campaign, kind):
    played = campaign("d4", "pc Ann")
    gateway, sent = PlayerGateway(played), set()
    for words in (b"SECRET killer", b"SECRET other"):
        image = annotated(kind, words)
        played.do(Portray(who=played.table.roster[0], key=images.stored(played, image)))
        sent.add(gateway.picture(picture_key(image)))
        played.do(
            gallery.ChangePicture(picture=gallery_files.add(played, words.decode(), image + b"1").name, shown=True)
        )
        sent.add(gateway.picture(picture_key(image + b"1")))
        assert played.file.picture(picture_key(image)) == image
    (copy,) = sent
    assert b"SECRET" not in copy
    assert images.opened(copy).size == ((40, 20) if kind in ("GIF", "BMP") else (20, 40))


def test_a_copy_is_scaled_and_keeps_its_transparency_and_its_greys():
    clear = images.opened(pictures.fitted(images.saved(Image.new("RGBA", (800, 600), (9, 9, 9, 0)), "PNG"), 400))
    assert (clear.size, clear.getpixel((0, 0))[3]) == ((400, 300), 0)
    deep = images.saved(Image.new("I;16", (4, 4), 0x8000), "PNG")
    assert images.opened(pictures.fitted(deep, 400)).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.usefixtures("qapp")
def test_a_picture_that_is_accepted_is_drawn_however_large():
    large = images.saved(Image.new("RGB", (8400, 8400)), "PNG", compress_level=1)
    pictures.check(large)
    assert decoded(large, 100).size().toTuple() == (100, 100)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Export it as a JPEG"),
        (b"words", "a.png is not a PNG"),
        (images.png()[:-20], "a.png is a damaged picture"),
        (images.saved(Image.new("1", (13_000, 12_000)), "PNG"), "13,000 × 12,000 pixels"),
    ],
    ids=["HEIC", "text", "cut", "too many pixels"],
)
def test_what_cannot_be_shown_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        pictures.read(tmp_path / "a.png")


def test_a_refused_action_stores_no_picture(campaign):
    played = campaign("d4")
    with pytest.raises(Refusal):
        played.do(Portray(who=99, key=picture_key(images.png())), pictures=[images.png()])
    assert played.file.picture(picture_key(images.png())) == b""
