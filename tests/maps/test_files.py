"""Maps coming from files and going to them."""

import json
import struct
import zlib

import pytest
from PIL import Image

from gmdesk.cli.report import report
from gmdesk.games.registry import open_campaign
from gmdesk.model.maps import picture
from rules.campaign.maps import pins, portable
from tests.maps.drawing import KEEP, box, noise, saved, vtt, with_map


def maps_of(path):
    with open_campaign(path, write=False) as campaign:
        return report(campaign)["maps"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_part_of_a_larger_map_has_the_rooms_of_its_picture(gmdesk, campaign_file, tmp_path, kind):
    walls = [box(1, 1, 8, 8), box(-40, -40, -30, -30), [(15, -20), (15, 4)], [(15, 6), (15, 30)]]
    file = vtt(
        tmp_path / "a[1].DF2VTT", saved(noise(90, 30), kind), walls=walls, doors=[[(15, 4), (15, 6)]], origin=(7, 50)
    )
    path = campaign_file("d4")
    assert "1 map" in gmdesk("import", path, file)[1]
    assert "1 already here" in gmdesk("import", path, file)[1]
    assert [(one["name"], one["rooms"]) for one in maps_of(path)] == [("a_1_", 3)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(gmdesk, campaign_file, tmp_path, encoding):
    file, path = tmp_path / "keep.uvtt", campaign_file("d4")
    file.write_text(KEEP.read_text(), encoding=encoding, newline="\r\n")
    gmdesk("import", path, file)
    assert maps_of(path)[0]["rooms"] == 3


def vast_png():
    small = saved(noise(4, 4))
    header = b"IHDR" + struct.pack(">II", 10_001, 10_000) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"image": saved(noise(90, 30))[:-900]}, "damaged"),
        ({"image": saved(noise(90, 30), "JPEG")[:-900]}, "damaged"),
        ({"image": saved(noise(90, 30), "WEBP")[:-900]}, "damaged"),
        ({"image": b"hello"}, "not a PNG"),
        ({"image": vast_png()}, "10,001 × 10,000 pixels, and can have at most 100 million"),
        ({"resolution": {}}, "map_size"),
        ({"resolution": {"map_size": {"x": 0, "y": 5}}}, "0 by 5"),
        ({"walls": [[(0, 0), (float("nan"), 1)]]}, "A point cannot"),
        ({"walls": [[(0, 0), (1e300, 1)]]}, "A point cannot"),
    ],
    ids=range(9),
)
def test_a_bad_map_is_refused_with_its_cause_and_nothing_is_stored(gmdesk, campaign_file, tmp_path, given, cause):
    path = campaign_file("d4")
    before = path.read_bytes()
    status, _, said = gmdesk("import", path, vtt(tmp_path / "bad.dd2vtt", **given))
    assert status == 1 and cause in said and path.read_bytes() == before


def test_a_file_with_no_picture_or_cut_short_or_too_large_is_refused(gmdesk, campaign_file, tmp_path):
    path, file, whole = campaign_file("d4"), tmp_path / "bad.dd2vtt", json.loads(KEEP.read_text())
    file.write_text(json.dumps(whole | {"image": ""}))
    assert "has no picture" in gmdesk("import", path, file)[2]
    file.write_text(KEEP.read_text()[:-40])
    assert "cut short" in gmdesk("import", path, file)[2]
    with file.open("wb") as sparse:
        sparse.truncate(picture.MAX_BYTES + 1)
    assert "100 MB" in gmdesk("import", path, file)[2]


def test_a_photograph_is_turned_upright(gmdesk, campaign_file, tmp_path):
    path, exif = campaign_file("d4"), Image.Exif()
    exif[0x0112] = 6
    (tmp_path / "sketch.jpg").write_bytes(saved(noise(60, 30), "JPEG", exif=exif))
    gmdesk("import", path, tmp_path / "sketch.jpg")
    gmdesk("do", path, "map sketch play=yes", "uncover all")
    gmdesk("export", path, "--only", "map", "-o", tmp_path / "out.png")
    with Image.open(tmp_path / "out.png") as seen:
        assert (maps_of(path)[0]["squares"], seen.size, seen.info) == ([30, 60], (30, 60), {})


def test_the_export_is_the_picture_where_it_is_uncovered_and_black_elsewhere(gmdesk, campaign, tmp_path):
    source, expected = noise(300, 100), Image.new("RGB", (300, 100))
    file = vtt(tmp_path / "keep.dd2vtt", source, walls=[box(1, 1, 20, 9)])
    game = with_map(campaign("d4"), "uncover 3,3", "uncover 24,2 27.05,4", path=file)
    for part in ((8, 8, 202, 92), (240, 20, 270, 40)):
        expected.paste(source.crop(part), part[:2])
    assert gmdesk("export", game.path, "--only", "map", "-o", tmp_path / "out.png")[0] == 0
    with Image.open(tmp_path / "out.png") as seen:
        assert seen.tobytes() == expected.tobytes()


def test_maps_travel_in_the_export_and_their_pins_follow_what_is_renamed(gmdesk, campaign, campaign_file, tmp_path):
    game = with_map(campaign("d4", "page Altar text=Cold", "entry Rat hp=1"), path=vtt(tmp_path / "moor.uvtt"))
    with_map(
        game, "encounter Nest foe=Rat count=2", "pin 25,5 encounter=Nest", "pin 3,3 page=Altar", "pin 2,2 map=moor"
    )
    game.run("uncover 2,2 5,5 3,7 keep=yes")
    assert "2 maps" in gmdesk("export", game.path, "-o", tmp_path / "all.json")[1]
    empty, other = campaign_file("d4"), campaign_file("d4", "page Altar text=Warm", "encounter Nest note=Mine")
    for path in (empty, other, other):
        assert gmdesk("import", path, tmp_path / "all.json")[0] == 0
    with open_campaign(empty) as copy:
        assert [portable.of(copy.table, one) for one in copy.table.maps.values()] == [
            portable.of(game.table, one) for one in game.table.maps.values()
        ]
    with open_campaign(other) as merged:
        merged.run("map keep play=yes")
        targets = [target for _, target in pins.on(merged.table, merged.table.map)]
        assert [one.name for one in targets] == ["Nest (2)", "Altar (2)", "moor"] and len(merged.table.maps) == 2
        assert targets[0].map == merged.table.map.id


def test_a_handout_is_printed_without_what_is_covered(gmdesk, campaign, tmp_path, qapp):
    from pypdf import PdfReader

    game = with_map(campaign("d4"), path=vtt(tmp_path / "Lair.dd2vtt", noise(300, 100)))
    assert "still covered" in gmdesk("print", game.path, "--page", "map", "-o", tmp_path / "map.pdf")[2]
    game.run("uncover 2,2 6,8")
    for flags, size, is_named in (((), (40, 60), False), (("--secrets",), (100, 300), True)):
        gmdesk("print", game.path, "--page", "map", "--paper", "letter", "-o", tmp_path / "map.pdf", *flags)
        (page,) = PdfReader(tmp_path / "map.pdf").pages
        assert ([one.image.size for one in page.images], "Lair" in page.extract_text()) == ([size], is_named)
