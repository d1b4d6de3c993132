"""No import or export loses, shows or half writes anything, and no one entry stops the rest."""

import errno
import json

import pytest

from gmdesk.games.registry import readers
from gmdesk.importing.notebook import vault_export
from gmdesk.importing.notebook.vault_import import VaultImport
from gmdesk.importing.plan import Plan
from gmdesk.storage.savefile import picture_key
from rules.campaign.notebook import gallery, pages
from rules.core.table import Character
from rules.refusal import Refusal
from tests import images
from tests.importing import samples
from tests.importing.test_vault import bring_in, read, written

RED, BLUE = images.png("red"), images.png("blue")


def updated(played, path):
    plan = Plan.of(played.scene(), readers(played.game), [path], update=True)
    plan.carry_out(played)
    return samples.told(plan.reports[0])


def texts(played):
    return {page.file: page.text for page in played.table.pages.values()}


def test_an_update_keeps_what_the_file_does_not_speak_of_and_lists_what_changes(campaign, tmp_path):
    played, sheet = campaign("cypher"), json.loads(json.dumps(samples.CHARACTER))
    samples.imported(played, samples.written(tmp_path / "a.json", sheet))
    for line in ("set Wenna money=35 xp=7", "item Wenna Rope"):
        played.run(line)
    sheet["system"]["pools"]["might"]["max"] = 18
    del sheet["system"]["basic"]["xp"]
    told = updated(played, samples.written(tmp_path / "a.json", sheet))
    (wenna,) = played.table.every(Character)
    assert (wenna.money, wenna.xp, wenna.max_might) == (35, 7, 18)
    assert "Max might 17 → 18" in told and "Items: loses Rope" in told and "Money" not in told
    sheet["system"]["settings"] = {"equipment": {"currency": {"quantity1": 20}}}
    sheet["system"]["basic"]["xp"] = 0
    told = updated(played, samples.written(tmp_path / "a.json", sheet))
    assert "Money 35 → 20" in told and "XP 7 → 0" in told


@pytest.mark.parametrize("since", ["page Mill text=New shown=no", "page Mill name=Weir shown=no"])
def test_an_import_shows_nothing_that_was_withdrawn_since_the_export(campaign, tmp_path, since):
    played = campaign("d4", "page Mill text=Old shown=yes", "progress Doom of=4")
    samples.export_to(played, tmp_path / "a.json")
    for line in (since, "progress Doom of=6 hidden=yes"):
        played.run(line)
    assert "Not shown to the players" in updated(played, tmp_path / "a.json")
    assert len(played.table.pages) == 2 and not any(page.shown for page in played.table.pages.values())
    assert [clock.hidden for clock in played.table.progress] == [True, True]


def test_an_update_sees_two_pictures_that_were_swapped(campaign, tmp_path):
    played = campaign("d4")
    bring_in(played, written(tmp_path / "in", {"a.png": RED, "b.png": BLUE}))
    bring_in(played, written(tmp_path / "in", {"a.png": BLUE, "b.png": RED}), replace=True)
    assert [played.file.picture(one.key) for one in played.table.pictures.values()] == [BLUE, RED]


def test_two_folders_with_one_path_each_keep_and_update_their_own(campaign, tmp_path):
    played, a, b = campaign("d4"), tmp_path / "A", tmp_path / "B"
    bring_in(played, written(a, {"Index.md": b"a"}), written(b, {"Index.md": b"b"}))
    bring_in(played, written(b, {"Index.md": b"b2"}), written(a, {"Index.md": b"a2"}), replace=True)
    assert texts(played) == {"Index.md": "a2", "B/Index.md": "b2"}
    bring_in(played, written(b, {"Index.md": b"b3"}), replace=True)
    assert texts(played) == {"Index.md": "a2", "B/Index.md": "b3"}


def test_files_that_nothing_tells_apart_never_replace_the_same_page(campaign, tmp_path):
    played = campaign("d4", "page Index text=old")
    folders = [written(tmp_path / name / "notes", {"Index.md": name.encode()}) for name in "abc"]
    bring_in(played, *folders, replace=True)
    assert sorted(page.text for page in played.table.pages.values()) == ["a", "b", "c"]


def test_a_refused_import_stores_no_picture(campaign, tmp_path, monkeypatch):
    played = campaign("d4")
    monkeypatch.setattr(gallery, "MAX_PICTURES", 1)
    with pytest.raises(Refusal, match="at most 1 picture"):
        bring_in(played, written(tmp_path / "in", {"a.png": RED, "b.png": BLUE}))
    assert played.file.picture(picture_key(RED)) == b""


def test_a_picture_that_changes_during_an_import_undoes_all_of_it(campaign, tmp_path):
    played = campaign("d4")
    reading = VaultImport(played.table, [written(tmp_path / "in", {"a.png": RED, "b.png": BLUE})])
    written(tmp_path / "in", {"b.png": RED})
    with pytest.raises(Refusal, match="has changed since"):
        reading.carry_out(played)
    assert not (played.table.pictures or played.file.picture(picture_key(RED)) or played.would("undo"))


def test_an_export_that_runs_out_of_room_leaves_nothing(campaign, tmp_path, monkeypatch):
    played, content = campaign("d4"), vault_export._content
    bring_in(played, written(tmp_path / "in", {"x/a.md": b"a", "y/z/b.png": RED}))

    def filling(campaign, record):
        if record.name == "b.png":
            raise OSError(errno.ENOSPC, "No space left on device")
        return content(campaign, record)

    monkeypatch.setattr(vault_export, "_content", filling)
    with pytest.raises(Refusal):
        vault_export.export(played, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_export_has_what_is_still_being_typed(campaign, tmp_path):
    played = campaign("d4", "page Mill text=Old")
    played.keep_typing(pages.named(played.table, "Mill"), "Being typed")
    vault_export.export(played, tmp_path / "out")
    samples.export_to(played, tmp_path / "a.json")
    assert read(tmp_path / "out") == {"Mill.md": b"Being typed"}
    assert "Being typed" in (tmp_path / "a.json").read_text()


@pytest.mark.parametrize("nested", ["[" * 400 + "]" * 400, "{a: " * 400 + "}" * 400, "\n" + "- " * 9000 + "x"])
def test_front_matter_of_any_depth_stops_no_import(campaign, tmp_path, nested):
    note = f"---\ntags: {nested}\n---\n# Eel\nHealth: 3\n".encode()
    played, vault = campaign("d4"), written(tmp_path / "in", {"Eel.md": note, "Other.md": b"Health: 2"})
    assert bring_in(played, vault) == "Imported 2 pages."
    assert "Other" in samples.told(samples.imported(played, vault))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_pages_and_creature_notes_take_the_same_encodings(campaign, tmp_path, encoding):
    played, vault = campaign("d4"), written(tmp_path / "in", {"a.md": "# Fée\nHealth: 3".encode(encoding)})
    reports = bring_in(played, vault), samples.told(samples.imported(played, vault))
    assert texts(played)["a.md"].removeprefix("\ufeff") == "# Fée\nHealth: 3"
    assert samples.figures(played) == [("Fée",)]
    assert ["Windows-1252" in report for report in reports] == [encoding == "cp1252"] * 2


def test_half_an_emoji_anywhere_in_a_reference_stops_no_import(gmdesk, campaign_file, tmp_path):
    half = "\ud83d"
    ability = {"name": f"Spark{half}", "description": half, "cost": 1, "pool": [f"Might{half}"], half: 1}
    document = {"abilities": [ability], "creatures": [{"name": f"Eel{half}", "level": 2, "health": 6, "damage": 2}]}
    status, told, _ = gmdesk("import", campaign_file("cypher"), samples.written(tmp_path / "CSRD.json", document))
    assert status == 0 and "1 creature · a library of 1 ability" in told


def test_an_update_replaces_stress_and_never_adds_it_twice(campaign, tmp_path):
    played, sheet = campaign("cypher"), json.loads(json.dumps(samples.CHARACTER))
    for levels in (1, 2):
        sheet["system"]["combat"]["stress"] = {"levels": levels}
        updated(played, samples.written(tmp_path / "a.json", sheet))
    assert [condition.rolls for condition in played.table.every(Character)[0].conditions] == [-6]
