"""The tray follows the tokens, unless the GM has picked someone."""

from gmdesk.panels.map.gm_view import GmView
from tests.driving import click_row, drag_to_zone, named, settle
from tests.maps.drawing import with_map

PARTY = ("pc Tor type=warrior", "pc Ila type=adept", "foe Ogre level=3", "foe Imp level=1")
PLACES = ("place Tor,Ila,Ogre,Imp 2,5 18,5 10,5 3,5", "start", "rollall dice=20,19")


def test_the_nearest_is_suggested_as_tokens_are_moved(window):
    main = window("cypher", *PARTY)
    run, roll = with_map(main.desk.campaign, *PLACES).run, main.tray.roll_button
    assert roll.text() == "Tor attacks Imp"
    run("place Tor 9,5")
    assert roll.text() == "Tor attacks Ogre"
    click_row(main.initiative.list, "Imp")
    run("place Tor 9,6")
    assert roll.text() == "Tor attacks Imp"
    run("turn Ogre")
    assert roll.text() == "Tor defends against Ogre"
    run("place Ogre 17,5")
    assert roll.text() == "Ila defends against Ogre"


def test_it_follows_any_move_and_its_undo(window):
    main = window("cypher", *PARTY)
    campaign, roll = with_map(main.desk.campaign, *PLACES), main.tray.roll_button
    campaign.do(campaign.game.move_by(main.desk.actor, named(campaign.table, "Ogre").id, away=False))
    assert roll.text() == "Tor attacks Ogre"
    campaign.run("undo")
    assert roll.text() == "Tor attacks Imp"


def test_it_follows_a_move_between_zones(window):
    main = window("cypher", *PARTY, "set Ogre zone=2", "start", "rollall dice=20,19")
    assert main.tray.roll_button.text() == "Tor attacks Imp"
    drag_to_zone(main.zones, "Tor", 2)
    assert main.tray.roll_button.text() == "Tor attacks Ogre"


def test_setting_out_an_encounter_ends_when_a_fight_starts(window):
    main = window("cypher", *PARTY, "encounter Den foe=Granary")
    with_map(main.desk.campaign, "uncover all", "pin 5,5 encounter=Den")
    main.stage.turn_to("map")
    settle()
    view = main.findChild(GmView)
    view.take_tool(view.tool, next(iter(main.desk.table.encounters)))
    main.desk.campaign.run("start")
    assert view.arranging is None


def test_the_zones_are_shown_only_while_someone_in_the_fight_has_no_token(window):
    main = window("cypher", *PARTY)
    run = with_map(main.desk.campaign, *PLACES).run
    main.stage.turn_to("foe")
    assert main.zones.isHidden()
    run("place Imp off=yes")
    assert main.zones.isVisible()
