"""The Map tab in a real browser, by touch."""

import pytest
from playwright.sync_api import expect

from tests.driving import named
from tests.maps.drawing import with_map
from tests.phones.serving import until


def tors_map_tab(served, phone, placing):
    lines = (placing, "uncover 3,3", "start", "rollall dice=15", "map keep shown=yes")
    page = phone(served, "Tor")
    served.call(lambda: with_map(served.campaign, *lines))
    page.locator("nav button", has_text="Map").tap()
    return page


def middle(page, name):
    box = page.locator(f".piece[aria-label^='{name}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *moments):
    """Each moment has the place of every finger."""
    screen = page.context.new_cdp_session(page)
    for place, fingers in enumerate(moments):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if place else "touchStart", "touchPoints": touches}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_player_drags_their_token_pinches_and_taps_a_foe(table, phone):
    served = table("cypher", "pc Tor type=warrior", "foe Ogre level=3", "foe Imp level=1", sample=False)
    page = tors_map_tab(served, phone, "place Tor,Ogre,Imp 3,5 10,5 17,5")
    page.get_by_role("button", name="See all").tap()
    expect(page.get_by_role("button", name="Near me")).to_be_visible()
    until(lambda: page.evaluate("[...document.querySelectorAll('.tile img')].map(one => one.naturalWidth)") == [256])
    (x, y), square = middle(page, "Tor"), (middle(page, "Ogre")[0] - middle(page, "Tor")[0]) / 7
    touch(page, [(x, y)], [(x + 2 * square, y)], [(x + 4 * square, y + 2 * square)])
    until(lambda: served.campaign.table.tokens_in_play[named(served.campaign.table, "Tor").id] != (3, 5))
    assert served.view().map.tokens[0].at == pytest.approx((7, 7), abs=0.15)
    page.touchscreen.tap(*middle(page, "Imp"))
    expect(page.locator(".dock")).to_contain_text("Imp is at long range")
    x, y = middle(page, "Ogre")
    touch(page, [(x - 40, y - 40), (x + 40, y - 40)], [(x - 80, y - 40), (x + 80, y - 40)])
    until(lambda: middle(page, "Imp")[0] - middle(page, "Ogre")[0] == pytest.approx(14 * square, abs=4))
    served.call(served.gateway.point_out, (10, 5))
    expect(page.locator(".pointer")).to_be_visible()
    served.run("map keep shown=no")
    expect(page.locator(".map")).to_have_count(0)


def test_beneath_the_map_a_player_sees_their_die_a_reroll_and_an_undo(table, phone):
    served = table("cypher", "pc Tor type=warrior", "xp 1", "foe Ogre level=3", sample=False)
    page = tors_map_tab(served, phone, "place Tor,Ogre 3,5 4,5")
    served.run("attack Tor Ogre dice=13")
    expect(page.locator(".latest .rolled")).to_contain_text("13")
    expect(page.locator(".latest")).to_contain_text("damage")
    expect(page.locator(".dock")).to_contain_text("Reroll Tor’s attack on Ogre")
    served.run("undo")
    expect(page.locator(".latest")).to_contain_text("The GM undid")


@pytest.mark.parametrize("who", ["Tor", "Ila"])
def test_beneath_the_map_an_area_attack_has_each_of_its_results(table, phone, who):
    party = ("pc Tor type=adept abilities=shatter", "pc Ila type=adept abilities=shatter", "absent Ila")
    served = table("cypher", *party, "foe Ogre level=4", "foe Rat level=1 health=9", sample=False)
    page = tors_map_tab(served, phone, "place Tor,Ogre,Rat 3,5 4,5 4,6")
    served.run("present Ila")
    served.run(f"attack {who} Ogre ability=shatter also=Rat effort=0 dice=8")
    expect(page.locator(".latest")).to_contain_text(f"{who} misses Ogre. {who} hits Rat.")
