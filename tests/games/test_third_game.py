"""A game registered from here does all that the two built-in games do, on the plug-in's defaults."""

import json

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QAbstractButton

from gmdesk.cli.report import report
from gmdesk.games.registry import PLUGINS
from gmdesk.pages.party.builder import Builder
from gmdesk.pages.print_preview import KINDS, PrintPreview
from gmdesk.window.player_display import PlayerDisplay
from rules.core.table import Character
from tests.driving import (
    button,
    click,
    click_row,
    fill,
    from_menu,
    labelled,
    named,
    pick,
    popover,
    press,
    settle,
    write,
)
from tests.games.sevens import SevensPlugin
from tests.maps.drawing import with_map

PARTY = ("pc Ann skill=2", "item Ann Rope", "foe Wolf health=3", "keep Wolf")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(PLUGINS, SevensPlugin.id, SevensPlugin())


def tap(screen, text):
    settle()
    pads = (one for one in screen.findChildren(QAbstractButton) if one.isVisible() and one.isEnabled())
    click(next(pad for pad in pads if pad.key.text.strip() == text))


def test_an_evening_from_the_welcome_screen_to_reopening(shell, window, qtbot):
    welcome = shell.welcome()
    assert list(welcome.samples) == ["d4", "cypher"]
    pick(welcome.form, "game", "Sevens")
    click(welcome.create_button)
    path = shell.window.desk.campaign.path
    main = window(path)

    from_menu(main.initiative.add, "Add a character")
    write("Ann")
    builder = main.findChild(Builder)
    fill(builder.form, "skill", "1")
    click(builder.confirm)
    press("F")
    fill(popover(main).form, "name", "Wolf")
    press("Return")
    click(main.initiative.start)
    click_row(main.initiative.list, "Wolf")
    write("2 4")
    press("Return")
    assert named(main.desk.table, "Wolf").health == 1

    press("N")
    click_row(main.initiative.list, "Ann")
    press("D")
    write("2")
    press("Return")
    assert named(main.desk.table, "Ann").health == 4

    click_row(main.initiative.list, "Wolf")
    press("N", "F5")
    screen = main.findChild(PlayerDisplay).screen
    main.desk.campaign.random.random = lambda: 0.99
    tap(screen, "Attack: Wolf")
    assert (main.desk.table.round, named(main.desk.table, "Wolf").state) == (2, "defeated")

    before = report(main.desk.campaign)
    main.close()
    again = window(path)
    assert report(again.desk.campaign) == before
    press("Ctrl+Z")
    assert named(again.desk.table, "Wolf").health == 1


def test_every_page_opens(window):
    main = window("sevens", *PARTY)
    for name, tab in main.pages.tabs.buttons.items():
        click(tab)
        assert main.pages.name == name
    assert [*main.pages.tabs.buttons] == ["table", "party", "notebook", "library"]


def test_the_bestiary_takes_an_entry_and_places_it(window):
    main = window("sevens")
    click(main.pages.tabs.buttons["library"])
    click(button(main, "+ Foe"))
    fill(popover(main).form, "name", "Bear")
    fill(popover(main).form, "max_health", "5")
    click(popover(main).confirm)
    click(button(main, "To the table"))
    assert (named(main.desk.table, "Bear").health, named(main.desk.table, "Bear").max_health) == (5, 5)


def test_the_plain_sheet_and_the_builder_work_by_clicks(window):
    main = window("sevens", *PARTY)
    click(main.pages.tabs.buttons["party"])
    click(labelled(main, "Skill"))
    fill(popover(main).form, "skill", "3")
    click(popover(main).confirm)
    assert named(main.desk.table, "Ann").skill == 3
    press("Ctrl+N")
    click(button(main, "Surprise me"))
    click(button(main, "Add to the party"))
    assert len(main.desk.table.every(Character)) == 2


def test_every_kind_of_page_is_previewed(window):
    main = window("sevens", *PARTY, "encounter Den foe=Wolf")
    with_map(main.desk.campaign)
    press("Ctrl+P")
    page = main.findChild(PrintPreview)
    for label in KINDS.values():
        pick(page.options, "kind", label)
        assert len(page.preview.pages) == 1, label


def test_it_prints(qapp, gmdesk, campaign_file, tmp_path):
    assert gmdesk("print", campaign_file("sevens", *PARTY), "-o", tmp_path / "out.pdf")[0] == 0
    (page,) = PdfReader(tmp_path / "out.pdf").pages
    for word in ("Ann", "Health", "Skill", "Rope"):
        assert word in page.extract_text()


@pytest.mark.parametrize(("name", "party"), [("all.json", [("Ann", 2)]), ("foes.csv", [])])
def test_it_exports_and_imports(gmdesk, campaign_file, tmp_path, name, party):
    target = campaign_file("sevens")
    assert gmdesk("export", campaign_file("sevens", *PARTY), "-o", tmp_path / name)[0] == 0
    assert gmdesk("import", target, tmp_path / name)[0] == 0
    shown = json.loads(gmdesk("show", target, "--json")[1])
    assert [(one["name"], one["skill"]) for one in shown["combatants"]] == party
    assert [(one["name"], one["max_health"]) for one in shown["bestiary"]] == [("Wolf", 3)]


def test_a_sample_is_refused_and_no_file_is_made(gmdesk, tmp_path):
    path = tmp_path / "new.gmdesk"
    assert gmdesk("new", path, "--game", "sevens", "--sample") == (1, "", "The sevens game has no sample.\n")
    assert not path.exists()


def test_the_shared_roll_has_odds_and_conditions_count_and_hurt(campaign):
    played = campaign("sevens", *PARTY, "pc Bo", "start", "condition Bo burning damage=2 rolls=-3", "next")
    assert named(played.table, "Bo").health == 4
    assert "misses 83% · hits 17%" in played.foretell("attack Bo Wolf")
    played.run("takeback takes 2")
    assert named(played.table, "Bo").health == 6
