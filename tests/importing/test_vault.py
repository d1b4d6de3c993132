"""A folder of notes comes in as pages, and goes out with the same bytes."""

import json
import sys

import pytest

from gmdesk.importing import folder_files
from gmdesk.importing.notebook import vault_export, vault_import
from gmdesk.importing.notebook.vault_import import VaultImport
from rules.campaign.notebook import pages
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.core.notebook import Page
from rules.refusal import Refusal
from rules.shared import links
from rules.text import tree
from rules.views.gm_version import gm_version
from tests import images
from tests.importing.samples import INPUTS

PNG = images.png()
LINK_MARK = "#" if sys.platform == "win32" else "|"
"""Either means something in a link. Windows allows no | in a file's name."""
VAULT = {
    "Index.md": b"[[Places/Index]] [[Miller]] ![[art/map.png]] [[Mill#Loft]]\n",
    "Places/Index.md": b"\xef\xbb\xbf---\r\ntags: [a, B]\r\n---\r\nCR LF, <b>html</b> #c\r\n",
    "Places/Marsh/Mill.MD": "No last line end,\ttabs  and\x0c 竜\r".encode(),
    "People/Oswin  100%.md": b"---\naliases:\n- Miller\n- No\n---\n",
    f"People/[draft] a{LINK_MARK}b.md": b"---\n: not: [yaml\n---\n",
    "Empty.md": b"",
    "art/map.png": PNG,
    "old/map.png": images.png("blue"),
}


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def bring_in(campaign, *paths, replace=False):
    reading = VaultImport(campaign.table, paths, replace=replace)
    return " ".join([reading.carry_out(campaign), *reading.left_out])


def test_a_vault_goes_out_as_it_came_and_is_one_step(campaign, tmp_path):
    played, vault = campaign("d4"), written(tmp_path / "in", VAULT | {".obsidian/app.json": b"{}"})
    assert bring_in(played, vault) == "Imported 6 pages and 2 pictures."
    vault_export.export(played, tmp_path / "out")
    assert read(tmp_path / "out") == VAULT
    assert bring_in(played, vault) == "Imported nothing. Already in the notebook: 8 files."
    played.undo()
    assert not (played.table.pages or played.table.pictures)


def test_its_links_tags_and_aliases_work(campaign, tmp_path):
    played = campaign("d4")
    bring_in(played, written(tmp_path / "in", VAULT))
    known = links.targets(played.game, played.table)
    led_to = [known.first(target).file for target in links.targets_in(pages.named(played.table, "Index").text)]
    assert led_to == ["Places/Index.md", "People/Oswin  100%.md", "art/map.png", "Places/Marsh/Mill.MD"]
    assert pages.named(played.table, "Places/Index").tags == ("a", "b", "c")
    for line in ("page Places/Index name=Atlas", "page Oswin name=Reed", "picture map.png name=Chart"):
        played.run(line)
    assert pages.named(played.table, "Index").text == "[[Atlas]] [[Miller]] ![[Chart.png]] [[Mill#Loft]]\n"


def test_what_cannot_be_read_is_named_and_the_rest_comes_in(campaign, tmp_path):
    files = {"a.md": b"fine", "b.md": b"\x81\x8d\x00", "c.pdf": b"%PDF", "d.png": b"text", "e.md": b"x" * 200_001}
    told = bring_in(campaign("d4"), written(tmp_path / "in", files))
    for words in (
        "1 page. Left out: 4 files",
        "b.md: it is neither",
        "c.pdf: It",
        "d.png is not a PNG",
        "200,000",
    ):
        assert words in told


def test_an_import_past_a_limit_is_refused_before_anything_is_read(campaign, tmp_path, monkeypatch):
    played, vault = campaign("d4"), written(tmp_path / "in", VAULT)
    with (vault / "huge.md").open("wb") as sparse:
        sparse.truncate(vault_import.MAX_TEXT_BYTES)
    with pytest.raises(Refusal, match="at most 100 MB of pages"):
        bring_in(played, vault)
    monkeypatch.setattr(folder_files, "MAX_FILES", 3)
    with pytest.raises(Refusal, match="at most 3 files"):
        bring_in(played, vault)
    with pytest.raises(Refusal, match="Cannot read"):
        bring_in(played, tmp_path / "nowhere")


def test_a_changed_file_is_added_beside_its_page_unless_it_is_to_replace_it(campaign, tmp_path):
    played, vault = campaign("d4", "page Mill text=Old shown=yes"), written(tmp_path / "in", {"Mill.md": b"New"})
    assert "beside a different one" in bring_in(played, vault)
    assert "Already in the notebook" in bring_in(played, vault)
    played.undo()
    assert "Still shown to the players, with the new text: Mill" in bring_in(played, vault, replace=True)
    assert [(page.text, page.shown) for page in played.table.pages.values()] == [("New", 1)]


def test_any_name_is_exported_inside_the_folder_and_comes_back(campaign, tmp_path):
    played, names = campaign("d4"), ["../up", "Who?", "CON", "a/b", ".hidden", "50%25"]
    for name in names:
        played.do(pages.WritePage(page=name, text=name, folder="../.."))
    hostile = (Page(name="One", file="../out.md"), Page(name="Two", file="/out.md"), Page(name="竜" * 200))
    played.do(AddToNotebook(additions=Additions(pages=hostile)))
    vault_export.export(played, tmp_path / "deep" / "out")
    assert len(read(tmp_path / "deep" / "out")) == len(read(tmp_path / "deep")) == 9
    again = campaign("d4")
    bring_in(again, tmp_path / "deep" / "out")
    assert {(name, "../..") for name in names} <= {(page.name, page.folder) for page in again.table.pages.values()}
    with pytest.raises(Refusal, match="not empty"):
        vault_export.export(played, tmp_path / "deep")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Sky.csv", 'Roll,Sky\r\n1-3,"Rain, café"\r\n4,Sun\r\n'.encode("utf-8-sig")),
        ("Sky.csv", "sep=;\nd4;Sky\n1-3;Rain, café\n;\n4;Sun".encode("cp1252")),
        ("Sky.tsv", "1–3\tRain, café\n4\tSun\n".encode("utf-16")),
        ("Sky.txt", "1-3 Rain, café\n4 Sun\n".encode()),
    ],
)
def test_a_table_is_imported_however_it_was_saved(campaign, tmp_path, name, content):
    played = campaign("d4")
    bring_in(played, written(tmp_path, {name: content}) / name)
    (table,) = played.table.random_tables.values()
    assert (table.name, [(row.high, row.text) for row in table.rows]) == ("Sky", [(3, "Rain, café"), (4, "Sun")])


def test_the_command_line_imports_searches_and_exports(gmdesk, campaign_file, tmp_path):
    path, vault = campaign_file("d4"), written(tmp_path / "in", VAULT)
    assert gmdesk("import", path, "--notebook", vault) == (0, "Imported 6 pages and 2 pictures.\n", "")
    assert gmdesk("show", path, "--search", "TABS line")[1].startswith("page · Mill · No last line end")
    assert gmdesk("show", path, "--search", "tabs", "--players")[0] == 1
    assert gmdesk("export", path, "--only", "notebook", "-o", tmp_path / "out")[0] == 0
    assert read(tmp_path / "out") == VAULT


def test_own_json_carries_the_whole_notebook_and_knows_it_again(gmdesk, campaign_file, tmp_path):
    lines = ('table Sky die=2d4 rows="2-5 {d6} [[Mill|a]] \\| b|6-8 Sun"', "progress Doom of=6 by=2 hidden=yes")
    source, target = campaign_file("d4", *lines, "page Inn text=Warm shown=yes"), campaign_file("d4")
    gmdesk("import", source, "--notebook", written(tmp_path / "in", VAULT))
    assert "7 pages, 2 pictures, 1 table and 1 progress clock" in gmdesk("export", source, "-o", tmp_path / "a.json")[1]
    assert gmdesk("import", target, tmp_path / "a.json")[0] == 0
    one, other = (json.loads(gmdesk("show", path, "--json")[1]) for path in (source, target))
    for key in ("pages", "pictures", "tables", "progress"):
        assert one[key] == other[key]
    gmdesk("export", target, "--only", "notebook", "-o", tmp_path / "out")
    assert read(tmp_path / "out") == VAULT | {"Inn.md": b"Warm"}
    gmdesk("do", target, "page Inn text=Cold")
    assert "1 page · 10 already here" in gmdesk("import", target, tmp_path / "a.json")[1]
    assert "nothing new · 11 already here" in gmdesk("import", target, tmp_path / "a.json")[1]


def test_wrong_entries_of_own_json_are_named_and_the_rest_is_read(gmdesk, campaign_file, tmp_path):
    notebook = {
        "pages": [{"name": "Mill"}, {"name": "Inn", "text": 3}, "Weir", {"name": "Half", "text": "\ud800"}],
        "gallery": [{"name": "map.png", "picture": "gone"}],
        "tables": [{"name": "Holes", "rows": "1 A|3 B"}],
        "progress": [{"name": "Doom", "of": 99}],
    }
    (tmp_path / "a.json").write_text(json.dumps({"gmdesk": 1, "notebook": notebook}))
    status, told, _ = gmdesk("import", campaign_file("d4"), tmp_path / "a.json")
    assert status == 0 and "1 page · 6 skipped" in told
    for words in ("Inn: Expected `str`", "Entry 3 of", "map.png: Its image", "Holes: The rows have a gap", "2 to 24"):
        assert words in told


@pytest.mark.parametrize("imports", [[["."]], [["Cellar", "Tower"]], [["Tower", "Cellar"]], [["Cellar"], ["Tower"]]])
def test_each_page_shows_the_picture_of_its_own_folder(campaign, imports):
    played, vault = campaign("d4"), INPUTS / "pages" / "same-name"
    for folders in imports:
        bring_in(played, *(vault / folder for folder in folders))
    for name, folder in (("Stairs", "Tower"), ("Vault", "Cellar")):
        blocks = gm_version(pages.named(played.table, name), links.targets(played.game, played.table))
        (picture,) = (node for node in tree.walk(blocks) if isinstance(node, tree.Picture))
        assert played.file.picture(picture.key) == (vault / folder / "map.png").read_bytes()
