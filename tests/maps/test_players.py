"""The map on the shared screen and on the wire. Twin maps differ only under the cover, and must look alike (M3)."""

import pytest
from PySide6.QtCore import QPointF

from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.window.player_display import PlayerDisplay
from rules.core.maps import Point
from tests.driving import named, press, settle
from tests.maps.drawing import twins, with_map
from tests.maps.pointing import click_at, drag
from tests.phones.conftest import serve, wire  # noqa: F401
from tests.seats import Seats

PARTY = ("pc Tor type=warrior", "pc Ila type=adept", "foe Ogre level=3", "foe Imp level=1")
IN_THE_HALL = ("place Tor,Ila,Ogre 3,5 3,7 9,5", "uncover 3,3", "cover 5,1 8,3.3 6.1,4", "cover 7.05,6.05 8.95,7.95")
SECRETS = (
    ("place Imp 15,5", "map Crypt shown=yes"),
    (
        "place Imp 8,7",
        "foe Wight level=5 hidden=yes",
        "place Wight 4,4",
        "room 3,3 name=Ossuary",
        "map Treasury shown=yes",
    ),
)
AFTERWARDS = ("place Tor 4,5", "cover 10,6 13,10", "undo", "uncover 5,1 6,2")


def opened(main):
    press("F5")
    main.activateWindow()
    settle()
    return main.findChild(PlayerDisplay).screen


@pytest.mark.parametrize("framing", ["frame=auto", 'frame="0,0 40,12"', 'tv=60 frame="2,0 16,9"'])
def test_twin_maps_give_the_shared_screen_the_same_pixels(window, tmp_path, framing):
    frames = []
    for path, secrets in zip(twins(tmp_path), SECRETS, strict=True):
        main = window("cypher", *PARTY)
        with_map(main.desk.campaign, *IN_THE_HALL, *secrets, f"map {path.stem} {framing}", path=path)
        screen, seen = opened(main), []
        for line in AFTERWARDS:
            main.desk.campaign.run(line)
            settle()
            seen.append(screen.grab().toImage())
        frames.append(seen)
    assert frames[0] == frames[1]
    assert frames[0][0] != frames[0][1] and frames[0][2] != frames[0][3], "and it does show the cover changing"


def test_twin_maps_give_a_phone_the_same_bytes_and_it_fetches_only_what_changed(serve, wire, tmp_path):  # noqa: F811
    received = []
    for path, secrets in zip(twins(tmp_path), SECRETS, strict=True):
        served = serve("cypher", *PARTY, sample=False)
        phone, tiles = wire(served, "Tor"), []
        served.call(lambda: with_map(served.campaign, *IN_THE_HALL, *secrets, path=path))  # noqa: B023
        for line in ("", *AFTERWARDS):
            served.run(line)
            phone.catch_up()
            keys = [tile["key"] for tile in phone.latest["tiles"]["tiles"]]
            tiles.append({key: served.fetch(f"/{served.token}/pictures/{key}")[1] for key in keys})
        assert served.fetch(f"/{served.token}/pictures/{served.campaign.table.map.picture}")[0] == 404
        served.run(f"map {path.stem} shown=no")
        assert served.fetch(f"/{served.token}/pictures/{keys[0]}")[0] == 404
        # A message that has not left yet gives way to a newer one, so the last of each kind is what can be compared.
        received.append((tiles, {kind: phone.latest[kind] for kind in ("view", "tiles", "own")}))
        assert not any(word in "".join(phone.heard) for word in (path.stem, "Wight", "Ossuary"))
    assert received[0] == received[1]
    before, after = received[0][0][-2:]
    assert all(one.startswith(b"\xff\xd8") for one in after.values()) and len(after) > 8
    assert len(after.keys() - before.keys()) == 1


def test_a_phone_moves_its_own_token_or_an_allys_to_uncovered_ground(serve, wire):  # noqa: F811
    served = serve("cypher", *PARTY, "set Imp side=ally", sample=False)
    served.call(lambda: with_map(served.campaign, *IN_THE_HALL, "place Imp 2,2", "map keep shown=yes"))
    phone = wire(served, "Tor")

    def move(name, *to):
        phone.send(type="move", who=served.id_of(name), to=to)
        return phone.hear("moved")["refusal"]

    assert (move("Tor", 18.004, 8), move("Imp", 2, 3)) == ("", "")
    assert "your own" in move("Ila", 4, 4) and "your own" in move("Ogre", 4, 4)
    assert move("Tor", 25, 5) == move("Tor", 1e300, -5) == "That ground is not uncovered yet."
    served.call(served.hosting.dispatcher.lock, True)
    assert "locked" in move("Tor", 5, 5)
    assert {one.name: one.at for one in served.view().map.tokens} == {
        "Tor": (18, 8), "Ila": (3, 7), "Ogre": (9, 5), "Imp": (2, 3),
    }  # fmt: skip


def test_on_the_shared_screen_a_player_drags_a_token_and_taps_a_foe(window):
    main = window("cypher", *PARTY)
    with_map(main.desk.campaign, *IN_THE_HALL, "place Imp 15,5", "map keep shown=yes")
    screen = opened(main)
    view, tor = screen.map.view, named(main.desk.table, "Tor").id
    drag(view, (3, 5), (13, 7))
    drag(view, (13, 7), (6.2, 3))
    drag(view, (9, 5), (11, 3))
    assert main.desk.table.tokens_in_play[tor] == pytest.approx((13, 7), abs=0.1)
    assert main.desk.table.tokens_in_play[named(main.desk.table, "Ogre").id] == (9, 5)
    click_at(view, (15, 5))
    assert "Imp" in screen.controls.screen.buttons[0].label and screen.zones.isHidden()


def test_at_one_inch_a_square_nothing_slides_under_the_miniatures(window):
    main = window("cypher", "pc Tor type=warrior")
    with_map(main.desk.campaign, "uncover 3,3", "map keep shown=yes tv=20")
    screen = opened(main)
    view, display = screen.map.view, screen.screen().size()

    def place():
        return QPointF(view.mapTo(screen, view.position_of(Point(15, 5))))

    before = place()
    for line in ("uncover all", "foe Ogre level=3"):
        main.desk.campaign.run(line)
    settle()
    assert screen.order.isVisible() and (place() - before).manhattanLength() <= 2
    assert view.pixels_a_square == pytest.approx((display.width() ** 2 + display.height() ** 2) ** 0.5 / 20)


def test_a_seat_is_advised_by_the_tokens_and_moves_across_the_map(campaign):
    game = with_map(campaign("cypher", *PARTY), *IN_THE_HALL, "place Imp 18,5", "map keep shown=yes")
    tor = Seats(game)["Tor"]
    tor.tap("Imp")
    assert "Imp is at long range" in tor.screen.advice
    tor.open("go", way="away", other=tor.table.id_of("Ogre"))
    tor.push("")
    assert game.table.tokens_in_play[named(game.table, "Tor").id] == (1.5, 5)


def test_a_player_is_told_of_the_wall_that_stops_them(campaign):
    game = with_map(campaign("cypher", *PARTY), *IN_THE_HALL, "map keep shown=yes")
    tor = Seats(game)["Tor"]
    for _ in range(2):
        tor.open("go", way="away", other=tor.table.id_of("Ogre"))
        tor.push("")
    assert game.log(1)[0].line.public_detail == "7 feet, up to a wall"
    assert tor.screen.refusal == "A wall stops Tor. Drag the token to go round it."
    assert game.run("go Tor toward=Ila").lines[0].public_detail == "7 feet"


def test_a_seat_aims_at_a_foe_in_sight_and_says_when_one_is_not(campaign):
    game = with_map(campaign("cypher", *PARTY), *IN_THE_HALL, "place Imp 8,7", "map keep shown=yes")
    tor = Seats(game)["Tor"]
    tor.open("attack")
    assert "Attack Ogre" in tor.labels and "not in sight" not in str(tor.screen)
    tor.tap("Imp")
    assert "Imp is not in sight on the map." in str(tor.screen)


def test_a_blank_screen_has_no_map(campaign):
    game = with_map(campaign("d4"), "uncover all", "map keep shown=yes")
    gateway = PlayerGateway(game)
    (key, *_) = (tile.key for tile in gateway.map_tiles())
    gateway.showing = type(gateway.showing)(blank=True)
    assert (gateway.map_tiles(), gateway.picture(key), gateway.view().map) == ([], b"", None)
