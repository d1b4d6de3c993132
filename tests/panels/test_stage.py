from gmdesk.panels.stage import MAP, StageView
from tests.driving import click, click_row, press

SCENE = ('page Ferry text="Rain hammers the shutters."', "page Ferry pinned=yes")


def test_the_stage_follows_play(window):
    main = window("d4", "pc Ann", *SCENE)
    run = main.desk.campaign.run
    assert main.stage.front == "scene"
    run("foe Wolf hp=2")
    assert main.stage.front == "scene"
    run("start")
    assert main.stage.front == "foe" and main.stat_block.isVisible()
    click(main.stage.tabs["scene"])
    run("next")
    assert main.stage.front == "scene" and not main.stat_block.isVisible()
    click_row(main.initiative.list, "Wolf")
    assert main.stage.front == "foe"
    run("end")
    assert main.stage.front == "scene"


def test_one_key_turns_the_stage_through_every_view(window):
    main, seen = window("d4", "pc Ann", *SCENE), []
    main.stage.add(MAP, lambda: StageView("Map"), lambda: False)
    for _ in main.stage.tabs:
        press("V")
        seen.append(main.stage.front)
    assert seen == ["map", "foe", "scene"]


def test_a_view_is_made_only_when_it_comes_forward_and_a_map_stays_while_a_foe_is_picked(window):
    main, made = window("d4", "pc Ann", "foe Wolf hp=2", *SCENE), []
    main.stage.add(MAP, lambda: made.append(StageView("Map")) or made[0], lambda: True)
    assert not made
    main.desk.campaign.run("start")
    click_row(main.initiative.list, "Wolf")
    assert main.stage.front == MAP and made[0].isVisible()


def test_the_zones_are_shown_only_in_a_fight_and_the_foes_line_only_beside_another_view(window):
    main = window("cypher", "pc Tor type=warrior", "foe Wolf level=2", *SCENE)
    assert (main.zones.isVisible(), main.foe_line.isVisible()) == (False, False)
    click(main.initiative.start)
    assert (main.zones.isVisible(), main.foe_line.isVisible()) == (True, False)
    click(main.stage.tabs["scene"])
    assert main.foe_line.isVisible() and "Wolf" in main.foe_line.text()


def test_a_foes_heading_that_wraps_has_room_for_every_line(window):
    labels = ("burning", "frightened", "entangled", "marked", "hindered", "soaked", "blinded")
    desk = window("d4", "pc Ann", "foe Troll", *(f"condition Troll {label} rounds=3" for label in labels), "start")
    heading = desk.stat_block.heading
    assert heading.sizeHint().height() < heading.heightForWidth(heading.width()) == heading.height()
