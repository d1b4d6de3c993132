import json
from pathlib import Path

import pytest

from gmdesk.games.cypher import library_file
from gmdesk.games.cypher.readers.csrd_descriptors import effects_of
from gmdesk.games.registry import open_campaign
from rules.refusal import Refusal
from tests import csrd
from tests.driving import named

RINGER = "pc Ada type=warrior descriptor=sooty focus=rings abilities=bash"
FOUR_STEPS = (
    "xp 16",
    "advance Ada effort",
    "advance Ada edge pool=speed",
    "advance Ada pools points=2,1,1",
    "advance Ada training skill=lore",
)


def abilities(campaign):
    return [one.name for one in named(campaign.table, "Ada").abilities]


def test_the_report_counts_and_names_a_faulty_table(library):
    assert "10 abilities, 1 cypher, 1 artifact, 2 pieces of equipment, 1 descriptor, 1 focus, 1 type and 2" in library
    assert "The table Omens is kept, but must be mended before a draw. The rows have a gap: none has 3" in library


def test_a_bad_entry_is_named_and_the_rest_are_read(gmdesk, campaign_file, tmp_path):
    content = csrd.document()
    content["abilities"][3]["cost"] = "lots"
    _, report, _ = gmdesk("import", campaign_file("cypher"), csrd.written(tmp_path, content))
    assert "9 abilities" in report and "Skipped Entry 4 of abilities" in report


def test_a_typed_character_takes_from_the_library(library, campaign):
    desk = campaign("cypher", RINGER, "learn Ada bell", "use Ada bell")
    ada = named(desk.table, "Ada")
    assert ada.sentence == "Sooty Warrior who Rings the Bells"
    assert (ada.max_speed, ada.might) == (14, 10)
    assert abilities(desk) == ["Ringer's Arms", "Bash", "Bell Toll"]
    assert [one.gm_applies for one in ada.abilities] == [True, False, True]
    assert ada.descriptor.text.endswith("hindered at noon. (The GM applies this.)")


def test_our_names_and_their_starts_keep_their_meaning(library, campaign):
    desk = campaign("cypher", "pc Ada type=warrior abilities=over", "library bash to=Ada", "library over to=Ada")
    assert abilities(desk) == ["Overwatch", "Bash", "Over"]
    assert named(desk.table, "Ada").abilities[1].cost == 1


def test_an_action_without_a_cost_can_be_used(library, campaign):
    desk = campaign("cypher", RINGER, "learn Ada muffle")
    assert desk.run("use Ada muffle").lines[0].detail == "costs nothing"
    with pytest.raises(Refusal, match="always on"):
        desk.run("use Ada ringer")


def test_a_starting_ability_is_of_the_first_tier(library, campaign):
    with pytest.raises(Refusal, match="no Warrior ability “shield-rim”"):
        campaign("cypher").run("pc Ada type=warrior abilities=shield-rim")


def test_items_keep_their_figures_and_an_unidentified_one_its_secret(library, campaign):
    desk = campaign("cypher", RINGER, "library reed to=Ada", "library muffle kind=equipment to=Ada")
    (line,) = desk.run("library fog to=Ada unidentified=yes dice=4").lines
    bow, armor, pearl = named(desk.table, "Ada").items
    assert (bow.size, bow.reach, bow.range, armor.armor, pearl.level) == ("light", "bow", "short", 2, "6")
    assert "Fog" not in line.public and not line.public_detail
    with pytest.raises(Refusal, match="add kind=ability or kind=equipment"):
        desk.run("library muffle to=Ada")


def test_an_artifact_depletes(library, campaign):
    desk = campaign("cypher", RINGER, "library tide to=Ada", "use Ada tide dice=2")
    assert not named(desk.table, "Ada").items[0].broken
    desk.run("use Ada tide dice=1")
    assert named(desk.table, "Ada").items[0].broken


def test_a_found_cypher_may_be_the_librarys(library, campaign):
    desk = campaign("cypher", RINGER)
    desk.run(f"find Ada dice={len(desk.game.stock_cyphers()) + 1},3")
    (found,) = named(desk.table, "Ada").items
    assert (found.name, found.level, found.unidentified) == ("Fog Pearl", "5", True)


def test_a_table_is_taken_in_one_undo_step(library, campaign):
    desk = campaign("cypher", "library marsh", "draw marsh dice=100")
    assert desk.table.drawn == "Nothing"
    with pytest.raises(Refusal, match="none has 3"):
        desk.run("library omens")
    desk.run("undo")
    desk.run("undo")
    assert not desk.table.random_tables


def test_a_campaign_opens_whole_and_plays_on_without_the_library(library, campaign_file):
    path = campaign_file("cypher", RINGER, *FOUR_STEPS, "library marsh")
    library_file.path().unlink()
    with open_campaign(path) as desk:
        assert len(desk.table.cards) == 3
        for line in ("answer library=clapper", "use Ada bell", "draw marsh dice=1"):
            desk.run(line)
        assert abilities(desk) == ["Ringer's Arms", "Bash", "Bell Toll", "Clapper"]
        assert desk.table.drawn == "Fog pearl"


@pytest.mark.parametrize(("content", "said"), [(b'{"format": 1, "libr', "damaged"), (None, "newer gmdesk")])
def test_an_unreadable_library_is_named_and_stops_no_play(library, campaign, content, said):
    library_file.path().write_bytes(content or json.dumps({"format": 2, "library": []}).encode())
    assert said in library_file.load()[1]
    assert abilities(campaign("cypher", "pc Ada type=warrior abilities=bash")) == ["Bash"]


def test_the_first_format_is_still_read(campaign):
    library_file.path().parent.mkdir(parents=True)
    library_file.path().write_bytes(Path(__file__).with_name("format-1.json").read_bytes())
    desk = campaign("cypher", RINGER, *FOUR_STEPS, "library marsh", "library tide to=Ada")
    assert "Bell Toll" in abilities(desk)
    assert named(desk.table, "Ada").items[0].level == "7"


def test_a_failed_write_leaves_the_old_library(library, gmdesk, campaign_file, tmp_path, monkeypatch):
    before, path = library_file.path().read_bytes(), campaign_file("cypher")
    smaller = csrd.written(tmp_path, {"abilities": [csrd.ability("Lone")]})

    def half(file, content):
        with file.open("wb") as opened:
            opened.write(content[:9])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    assert gmdesk("import", path, smaller)[0] != 0
    assert library_file.path().read_bytes() == before


@pytest.mark.parametrize(
    ("name", "text", "read", "is_all"),
    [
        ("Stout", "+3 to your Might Pool and your Speed Pool.", [(("might",), 3), (("speed",), 3)], True),
        ("Slow", "−2 to your Speed Pool.", [(("speed",), -2)], True),
        ("Keen", "+1 to your Speed Pool, and 3 additional points to divide freely.", [(("speed",), 1)], False),
        ("Odd", "+1 to your Might Pool or +1 to your Speed Pool.", [], False),
        ("Skill", "Roofs are home. You are trained in balance and jumping.", [(("balancing", "jumping"), 0)], True),
        ("Skill", "You are trained in climbing or swimming.", [], False),
        ("Skill", "You are trained in stealth. It fails in the rain.", [], False),
        ("Inability", "Any task involving running or lore is hindered.", [(("running", "lore"), 0)], True),
    ],
)
def test_only_what_is_sure_is_read_from_a_descriptor(name, text, read, is_all):
    effects, whole = effects_of(name, text)
    assert ([(one.of, one.amount) for one in effects], whole) == (read, is_all)
