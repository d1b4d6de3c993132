"""The cover, pixel by pixel."""

import random

from gmdesk.model.maps import mask, picture
from gmdesk.model.maps.ground import GmGround, PlayersGround
from gmdesk.model.maps.mask import Pixels, Scale
from rules.campaign.maps import areas, cover, points
from rules.core.maps import Area, Box, Point
from tests.maps.drawing import twins, with_map


def scribble(dice, width, height):
    return [points.point(dice.uniform(0, width), dice.uniform(0, height)) for _ in range(dice.choice([2, 3, 6]))]


def test_a_pixel_shows_only_if_all_of_it_is_uncovered_and_a_part_is_masked_as_the_whole_is():
    dice, scale, shown = random.Random(3), Scale(6.3, 5.9), 0
    for _ in range(12):
        area = areas.without(*(areas.enclosed_by(scribble(dice, 6, 6)) for _ in range(2)))
        whole = mask.uncovered(area, scale, Pixels(0, 0, 38, 36))
        for x in range(38):
            for y in range(36):
                steps = [(dx, dy) for dx in (0.001, 0.5, 0.999) for dy in (0.001, 0.5, 0.999)]
                inside = [
                    areas.contains(area, Point((x + dx) / scale.across, (y + dy) / scale.down)) for dx, dy in steps
                ]
                assert all(inside) or not whole.getpixel((x, y))
                shown += bool(whole.getpixel((x, y))) - 0.97 * all(inside)
        part = Pixels(dice.randint(1, 19), dice.randint(1, 19), 30, 31)
        assert mask.uncovered(area, scale, part).tobytes() == whole.crop(part).tobytes()
    assert shown > 0, "nearly all that may show does"


def test_tiles_that_follow_the_cover_equal_those_drawn_anew(campaign, tmp_path):
    game, dice = with_map(campaign("d4"), path=twins(tmp_path)[0]), random.Random(5)
    map_ = game.table.map
    source, everywhere = picture.of(game.file, map_.picture), Box(0, 0, 30, 10)
    kept = [kind(source, map_, Area()) for kind in (PlayersGround, GmGround)]
    for _ in range(8):
        game.run(f"{dice.choice(['uncover', 'uncover', 'cover'])} {points.written(*scribble(dice, 30, 10))}")
        for ground in kept:
            ground.follow(cover.uncovered(game.table))
            fresh = type(ground)(source, map_, cover.uncovered(game.table))
            assert all(ground.tiles(everywhere, zoom) == fresh.tiles(everywhere, zoom) for zoom in (8, 30))
        assert kept[0].pieces() == PlayersGround(source, map_, cover.uncovered(game.table)).pieces()
