"""A map's picture with its cover on, in tiles. When the cover changes, only that part of them is drawn again.

At level 0 a tile's pixels are the picture's. Each further level halves them.
"""

from abc import ABC, abstractmethod
from collections import OrderedDict
from math import ceil, floor, log2
from typing import NamedTuple

from PIL import Image

from gmdesk.model.maps import mask, picture
from gmdesk.model.maps.mask import Pixels, Scale
from gmdesk.model.maps.picture import MapPicture
from gmdesk.storage.savefile import SaveFile, picture_key
from rules.campaign.maps import areas, cover, shelf
from rules.core.maps import Area, Box, Map
from rules.core.table import Table
from rules.refusal import Refusal

TILE = 256
MOST_TILES = 128
"""That are kept. They take 32 MB."""
LAST_LEVEL = 7
DIM = 150
"""How dark the GM sees covered ground, out of 255."""
PHONE_PIXELS_A_SQUARE, PHONE_PIXELS_A_SIDE = 64, 3200


class Place(NamedTuple):
    level: int
    column: int
    row: int


class Piece(NamedTuple):
    """A tile as a phone fetches it. Its key comes from its bytes, so one that has not changed is not fetched again."""

    key: str
    box: Box
    jpeg: bytes


class Ground(ABC):
    def __init__(self, source: MapPicture, map_: Map, uncovered: Area) -> None:
        self._source, self._image = source, source.image()
        self._made_of = map_.picture, map_.width, map_.height
        self._scale = Scale(self._image.width / map_.width, self._image.height / map_.height)
        self.edition = 0
        """It goes up whenever any pixel changes."""
        self._uncovered = uncovered
        self._tiles: OrderedDict[Place, bytes] = OrderedDict()

    def is_of(self, map_: Map) -> bool:
        return self._made_of == (map_.picture, map_.width, map_.height)

    @abstractmethod
    def _drawn(self, part: Pixels, level: int) -> Image.Image:
        """A part of the picture that starts on a whole pixel of the level."""

    def tiles(self, box: Box, pixels_a_square: float) -> list[tuple[Box, bytes]]:
        """Those that fill a box on a screen: TILE by TILE pixels of blue, green, red and alpha each."""
        level = floor(log2(self._scale.across / pixels_a_square) + 0.25)
        return [(self._box_of(place), self._tile(place)) for place in self._places(box, min(max(level, 0), LAST_LEVEL))]

    def follow(self, uncovered: Area) -> Box | None:
        """Take on another cover, and say where that changes anything."""
        box = None if uncovered is self._uncovered else areas.changed(self._uncovered, uncovered)
        self._uncovered = uncovered
        if box:
            self.edition += 1
            for place, tile in list(self._tiles.items()):
                if part := self._pixels_of(place).overlap(self._pixels_in(box, place.level)):
                    image = Image.frombytes("RGB", (TILE, TILE), tile, "raw", "BGRX")
                    self._tiles[place] = self._redrawn(image, place, part)
        return box

    def _tile(self, place: Place) -> bytes:
        if place not in self._tiles:
            self._tiles[place] = self._redrawn(Image.new("RGB", (TILE, TILE)), place, self._pixels_of(place))
            if len(self._tiles) > MOST_TILES:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(place)
        return self._tiles[place]

    def _redrawn(self, tile: Image.Image, place: Place, wanted: Pixels) -> bytes:
        if part := wanted.overlap(Pixels(0, 0, *self._image.size)):
            whole, factor = self._pixels_of(place), 2**place.level
            corner = (part.left - whole.left) // factor, (part.top - whole.top) // factor
            tile.paste(self._drawn(part, place.level), corner)
        return tile.convert("RGBA").tobytes("raw", "BGRA")

    def _pixels_in(self, box: Box, level: int) -> Pixels:
        """Of the picture, out to whole pixels of the level."""
        factor = 2**level
        across, down = self._scale.across / factor, self._scale.down / factor
        edges = floor(box.left * across), floor(box.top * down), ceil(box.right * across), ceil(box.bottom * down)
        return Pixels(*(edge * factor for edge in edges))

    def _pixels_of(self, place: Place) -> Pixels:
        span = TILE * 2**place.level
        return Pixels(place.column * span, place.row * span, (place.column + 1) * span, (place.row + 1) * span)

    def _box_of(self, place: Place) -> Box:
        (left, top, right, bottom), (across, down) = self._pixels_of(place), self._scale
        return Box(left / across, top / down, right / across, bottom / down)

    def _places(self, box: Box, level: int) -> list[Place]:
        part, span = self._pixels_in(box, level).overlap(Pixels(0, 0, *self._image.size)), TILE * 2**level
        if not part:
            return []
        rows, columns = (
            range(part.top // span, ceil(part.bottom / span)),
            range(part.left // span, ceil(part.right / span)),
        )
        return [Place(level, column, row) for row in rows for column in columns]


class GmGround(Ground):
    """Covered ground is dimmed."""

    def _drawn(self, part: Pixels, level: int) -> Image.Image:
        factor = 2**level
        bright = self._image.reduce(factor, part)
        left, top = part.left // factor, part.top // factor
        scale = Scale(self._scale.across / factor, self._scale.down / factor)
        shown = mask.uncovered(self._uncovered, scale, Pixels(left, top, left + bright.width, top + bright.height))
        dimmed = Image.blend(bright, Image.new("RGB", bright.size, (8, 10, 16)), DIM / 255)
        dimmed.paste(bright, mask=shown)
        return dimmed


class PlayersGround(Ground):
    """Covered ground is black, and is made so before anything is scaled or encoded (M3)."""

    def __init__(self, source: MapPicture, map_: Map, uncovered: Area, blank: str = "black") -> None:
        """Paper takes another colour for what is `blank`."""
        super().__init__(source, map_, uncovered)
        self._blank = blank
        self._pieces: dict[Place, Piece | None] = {}

    def _drawn(self, part: Pixels, level: int) -> Image.Image:
        factor = 2**level
        drawn = Image.new("RGB", (ceil(part.size[0] / factor), ceil(part.size[1] / factor)), self._blank)
        bounds = areas.bounds(self._uncovered)
        needed = part.overlap(self._pixels_in(bounds, level)) if bounds else None
        if not needed:
            return drawn
        # In bands, so that a large part is never copied whole.
        for top in range(needed.top, needed.bottom, TILE):
            band = needed._replace(top=top, bottom=min(top + TILE, needed.bottom))
            shown = mask.uncovered(self._uncovered, self._scale, band)
            if shown.getbbox():
                covered = Image.new("RGB", band.size, self._blank)
                covered.paste(self._image.crop(band), mask=shown)
                drawn.paste(covered.reduce(factor), ((band.left - part.left) // factor, (top - part.top) // factor))
        return drawn

    def whole(self) -> Image.Image:
        return self._drawn(Pixels(0, 0, *self._image.size), 0)

    def trimmed(self, most_pixels: int) -> Image.Image:
        """The box around what is uncovered, with at most so many pixels along a side."""
        bounds = areas.bounds(self._uncovered)
        assert bounds
        level = min(max(ceil(log2(max(self._pixels_in(bounds, 0).size) / most_pixels)), 0), LAST_LEVEL)
        whole = Pixels(0, 0, *self._image.size)
        return self._drawn(self._pixels_in(bounds, level).overlap(whole) or whole, level)

    def follow(self, uncovered: Area) -> Box | None:
        box = super().follow(uncovered)
        if box:
            for place in list(self._pieces):
                if self._pixels_of(place).overlap(self._pixels_in(box, place.level)):
                    del self._pieces[place]
        return box

    def pieces(self) -> list[Piece]:
        """All that is uncovered, as sharp as a phone can use."""
        bounds = areas.bounds(self._uncovered)
        if not bounds:
            return []
        too_sharp = floor(log2(self._scale.across / PHONE_PIXELS_A_SQUARE) + 0.5)
        too_large = ceil(log2(max(self._pixels_in(bounds, 0).size) / PHONE_PIXELS_A_SIDE))
        places = self._places(bounds, min(max(too_sharp, too_large, 0), LAST_LEVEL))
        self._pieces = {place: self._pieces[place] if place in self._pieces else self._piece(place) for place in places}
        return [piece for piece in self._pieces.values() if piece]

    def _piece(self, place: Place) -> Piece | None:
        """None if it is all black."""
        image = Image.frombytes("RGB", (TILE, TILE), self._tile(place), "raw", "BGRX")
        if not image.getbbox():
            return None
        jpeg = picture.encoded(image, "JPEG")
        return Piece(picture_key(jpeg), self._box_of(place), jpeg)


def for_players(file: SaveFile, table: Table, earlier: PlayersGround | None = None) -> PlayersGround | None:
    """Of the map in play, or None if its picture is damaged. An `earlier` one of that map is brought up to date."""
    map_, uncovered = shelf.in_play(table), cover.uncovered(table)
    if earlier and earlier.is_of(map_):
        earlier.follow(uncovered)
        return earlier
    try:
        return PlayersGround(picture.of(file, map_.picture), map_, uncovered)
    except Refusal:
        return None
