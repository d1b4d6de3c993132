"""Rooms, the cover, tokens, distance and pins (M1 to M7). tests/scenarios/maps.txt has the worked examples."""

import random
from itertools import pairwise
from math import dist

import pytest

from gmdesk.cli.report import report
from gmdesk.importing.notebook import gallery_files
from gmdesk.model.player_gateway import PlayerGateway
from rules.campaign.maps import areas, cover, points
from rules.core.maps import Area, Point
from rules.core.play import UnwatchedPlay
from rules.dice.faces import ProgramDice
from rules.refusal import Refusal
from rules.views import forecast
from rules.words import plain
from tests.driving import named
from tests.maps.drawing import box, noise, saved, vtt, with_map


def at(campaign, name):
    return campaign.table.tokens_in_play.get(named(campaign.table, name).id)


def is_open(campaign, x, y):
    return cover.is_uncovered(campaign.table, Point(x, y))


def sizes(*walls):
    found = areas.rooms_between([tuple(Point(*one) for one in wall) for wall in walls], 20, 10)
    return sorted(round(areas.size(room.ground)) for room in found)


@pytest.fixture
def keep(campaign):
    def make(*lines):
        return with_map(campaign("cypher", "pc Tor type=warrior", "foe Ogre level=3 health=30"), *lines)

    return make


def test_rooms_are_what_walls_and_the_edge_enclose():
    assert sizes() == [200]
    assert sizes([(5, -3), (5, 30)]) == [49, 149]
    assert sizes([(5, 0), (5, 4.95)], [(5, 5.05), (5, 10)]) == [49, 149], "a hairline gap is closed"
    assert sizes([(5, 0), (5, 4.5)], [(5, 5.5), (5, 10)]) == [199], "an archway is not"
    assert sizes(box(2, 2, 8, 8), box(4, 4, 6, 6)) == [4, 30, 163]
    assert sizes(box(2, 2, 2.6, 2.6)) == [200], "a pillar is no room, and no hole in one"


def test_a_room_is_uncovered_with_its_walls_and_no_further(keep):
    game = keep("uncover 3,3")
    assert [is_open(game, x, 5) for x in (0.79, 0.81, 20.19, 20.21)] == [False, True, True, False]
    game.run("cover 3,3")
    assert not cover.uncovered(game.table)


def test_the_later_shape_wins_whatever_the_shapes(keep):
    game, dice, shapes = keep(), random.Random(4), []
    for _ in range(25):
        x, y, verb = dice.uniform(0, 26), dice.uniform(0, 7), dice.choice(["uncover", "uncover", "cover"])
        corners = [points.point(x + dx + dice.random(), y + dy + dice.random()) for dx, dy in ((0, 0), (5, 0), (2, 3))]
        game.run(f"{verb} {points.written(*corners)}")
        shapes.append((verb, corners))
    tried = 0
    for _ in range(600):
        x, y, expected, is_near_an_edge = dice.uniform(0, 30), dice.uniform(0, 10), False, False
        for verb, corners in shapes:
            sides = [
                ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / dist(a, b)
                for a, b in pairwise([*corners, corners[0]])
            ]
            is_near_an_edge |= abs(min(sides)) < 0.04
            if min(sides) > 0:
                expected = verb == "uncover"
        if not is_near_an_edge:
            tried += expected
            assert is_open(game, x, y) == expected
    assert tried > 50


def test_a_shape_that_is_kept_is_one_click_and_does_not_stand_in_the_way_of_the_room_beneath(keep):
    game = keep("uncover 2,2 6,6 keep=yes", "room 3,3 name=Porch", "cover all", "uncover 3,3")
    assert is_open(game, 5, 5) and not is_open(game, 6.1, 5)
    game.run("uncover 3,3")
    assert is_open(game, 19, 8)
    game.run("cover room=porch")
    assert is_open(game, 19, 8) and not is_open(game, 5, 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("place Tor 30.01,3", "off the map, which is 30 by 10 squares"),
        ("place Tor 3;3", "A point is X,Y"),
        ("place Tor nan,inf", "A point is X,Y"),
        ("place Tor", "Give a point"),
        ("place Tor off=yes", "no token"),
        ("place Tor 1,1 2,2", "one for each token"),
        ("uncover 20,2", "no room at 20,2"),
        ("uncover 40,1 50,5", "encloses none"),
        ("uncover 1,1 2,2 3,3", "encloses none"),
        ("uncover", "Say what to uncover"),
        ("map keep squares=0", "from 1 to 1,000"),
        ("map keep feet=-5", "Feet must be"),
        ("map keep play=no shown=yes", "is in play"),
        ("map keep frame=3,3", "two opposite corners"),
        ("map cave play=yes", "no map called"),
        ("pin 3,3 remove=yes", "no pin at"),
        ("pin 3,3 map=keep", "another map"),
    ],
)
def test_a_refusal_names_its_cause(keep, line, cause):
    with pytest.raises(Refusal, match=cause):
        keep().run(line)


def test_a_map_from_the_gallery_takes_its_pictures_shape_and_keeps_its_places_when_resized(campaign, tmp_path):
    game = campaign("d4", "pc Ann")
    gallery_files.add(game, "cave.png", saved(noise(60, 40)))
    for line in ("map Cave picture=cave play=yes", "place Ann 15,10", "room 0,0 6,6", "uncover 3,3"):
        game.run(line)
    assert report(game)["maps"] == [
        {"name": "Cave", "squares": [30, 20], "feet": None, "rooms": 1, "in_play": True, "shown": False}
    ]
    game.run("map Cave squares=15 feet=2.5")
    assert (at(game, "Ann"), game.table.map.height, game.table.map.feet) == ((7.5, 5), 10, 2.5)
    assert is_open(game, 3, 3) and not is_open(game, 3.1, 3)


def test_another_map_in_play_is_not_shown_and_each_keeps_its_tokens(keep, tmp_path):
    game = keep("place Tor 2,5", "uncover all", "map keep shown=yes")
    with_map(game, "place Tor 9,9", "uncover all", path=vtt(tmp_path / "moor.uvtt"))
    assert PlayerGateway(game).view().map is None
    game.run("map keep play=yes")
    assert at(game, "Tor") == (2, 5)
    game.run("remove Tor")
    assert not any(game.table.tokens.values())


def test_a_drag_stores_only_the_tokens(keep):
    game = keep("place Tor 2,5", "place Tor 3,5")
    assert set(game.file.images(game.file.step(back=True), back=False)) == {f"tokens/{game.table.map.id}"}


def test_several_gather_on_their_side_of_a_wall(keep):
    game = keep("foe Rat level=1 count=8", 'place "Rat 1,Rat 2,Rat 3,Rat 4,Rat 5,Rat 6,Rat 7,Rat 8" 19.5,1.5')
    spots = set(game.table.tokens_in_play.values())
    assert len(spots) == 8 and all(1 < x < 20 and 1 < y < 9 for x, y in spots)


def test_those_who_gather_leave_no_gap_for_someone_hidden(keep):
    lurking = ("foe Imp level=1 hidden=yes", "place Imp 5,6")
    assert at(keep(*lurking, "place Tor,Ogre 5,5"), "Ogre") == at(keep("place Tor,Ogre 5,5"), "Ogre") == (5, 6)


def test_a_speck_that_resizing_has_flattened_does_no_harm(keep):
    game = keep("uncover 3,3 3.02,3.02", "map keep squares=1", "cover all", "undo", "uncover 0.5,0.1")
    assert is_open(game, 0.3, 0.2) and areas.changed(Area((((0, 0),) * 3,)), Area()) is None


def test_the_ends_of_the_ranges_hold_between_any_points(keep):
    game = keep("place Tor 2.1,5", "place Ogre 5.1,5")
    assert named(game.table, "Ogre").distance == "short"
    game.run("place Ogre 12.1,5")
    assert named(game.table, "Ogre").distance == "short"
    game.run("map keep feet=none")
    assert named(game.table, "Ogre").distance == "immediate"


def test_no_move_goes_through_a_wall_or_off_the_map(keep):
    game, dice, moved = keep("pc Ila type=adept"), random.Random(2), 0
    for _ in range(40):
        game.run(f"place Tor,Ila {dice.uniform(1.1, 19.9):.2f},{dice.uniform(1.1, 8.9):.2f} {dice.randint(0, 19)},0")
        try:
            game.run(f"go Tor {dice.choice(['toward', 'away'])}=Ila")
            moved += 1
        except Refusal as refusal:
            assert "A wall stops Tor" in str(refusal)
        x, y = at(game, "Tor")
        assert 1 < x < 29 and 1 < y < 9
    assert moved > 25
    game.run("place Tor,Ila 28,0.5 26,0.5")
    game.run("go Tor away=Ila")
    assert at(game, "Tor") == (29.5, 0.5)


def test_an_area_attack_takes_in_those_who_stand_together(keep):
    game = keep("pc Ila type=adept", "pc Moss type=explorer", "arm Ogre Sweep damage=4 area=yes")
    game.run("place Ogre,Tor,Ila,Moss 10,5 9,5 7,5 3,5")
    game.run("call speed against=Ogre attack=Sweep")
    assert [card["who"] for card in report(game)["cards"]] == ["Tor", "Ila"]


def test_a_forecast_begins_from_each_foes_distance(keep):
    game = keep("place Tor 2,5", "place Ogre 25,5")
    start = forecast._opening(UnwatchedPlay(game.game, game.table, ProgramDice(random.random)), None)
    assert (named(start, "Ogre").zone, start.map) == (2, None)


def test_an_encounter_appears_where_it_was_set_out_and_is_hidden_under_the_cover(keep):
    game = keep("remove Ogre", "entry Rat level=1", 'encounter Nest foe=Rat count=3 at="5,5 25,5 26,6"', "uncover 3,3")
    game.run("map keep play=no")
    game.run("load Nest")
    foes = {game.table.tokens_in_play[foe.id]: foe.hidden for foe in game.table.standing_foes()}
    assert foes == {(5, 5): False, (25, 5): True, (26, 6): True}
    game.run("uncover 25,5")
    game.run("cover 25.5,5.5 27,7")
    game.run("answer reveal")
    assert [game.table.tokens_in_play[foe.id] for foe in game.table.standing_foes() if foe.hidden] == [(26, 6)]


def test_pinning_an_encounter_sets_it_out_and_removing_the_map_frees_it(keep):
    game = keep(
        "entry Rat level=1", "encounter Nest foe=Rat count=2", "pin 25,5 encounter=Nest", "encounter Nest foe=Rat"
    )
    game.run("load Nest")
    assert [dist(spot, (25, 5)) < 2.1 for spot in game.table.tokens_in_play.values()] == [True] * 3
    game.run("map keep remove=yes")
    game.run("load Nest")
    assert not (game.table.tokens or game.table.in_play)


def test_players_are_told_of_a_move_only_what_they_see(keep):
    game = keep("map keep shown=yes", "uncover 3,3", "place Tor 2,5", "place Ogre 21,5")

    def told(line):
        return [(plain(one.public), one.public_detail) for one in game.run(line).lines]

    assert told("place Tor 20,5") == [("Tor moves 90 feet.", "")]
    assert told("place Ogre 19,5") == [("", "")]
    assert told("place Tor 18,5") == [("Tor moves 10 feet, next to Ogre.", "")]
    assert told("go Tor away=Ogre") == [("Tor moves away from Ogre.", "30 feet")]
    game.run("place Ogre 22,5")
    assert told("go Tor toward=Ogre") == [("Tor moves toward Ogre.", "")]


def test_a_link_follows_a_map_that_is_renamed(keep):
    game = keep('page Plan text="See [[keep]]."', "map keep name=Fort")
    assert [page.text for page in game.table.pages.values()] == ["See [[Fort]]."]
