"""A map's picture: its limits, and its pixels once they are decoded."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO
from weakref import WeakValueDictionary

from msgspec.structs import replace
from PIL import ExifTags, Image, ImageFile, ImageOps

from gmdesk.model import pictures
from gmdesk.storage.savefile import SaveFile
from rules.campaign.maps.shelf import ChangeMap
from rules.campaign.notebook import gallery, shelves
from rules.core.action import Action
from rules.core.table import Table
from rules.refusal import Refusal

MAX_BYTES = 100_000_000
MAX_PIXELS = 100_000_000
_TURNED_A_QUARTER = (5, 6, 7, 8)


def checked_size(content: bytes, name: str = "Its picture") -> tuple[int, int]:
    """The width and height, upright. It is read to its end, as half a map would only be found out at the table."""
    if len(content) > MAX_BYTES:
        raise Refusal(f"{name} is over the limit of {MAX_BYTES // 10**6} MB for a map.")
    with pictures.opened(content, name, MAX_PIXELS) as image:
        width, height = image.size
        image.draft(None, (1, 1))
        forgiving, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
        try:
            image.load()
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = forgiving
        is_turned = image.getexif().get(ExifTags.Base.Orientation) in _TURNED_A_QUARTER
    return (height, width) if is_turned else (width, height)


def measured(file: SaveFile, table: Table, action: Action) -> Action:
    """A line that makes a map of a gallery's picture, with that picture's size filled in."""
    if not (isinstance(action, ChangeMap) and action.picture):
        return action
    named = shelves.named(gallery.every(table), action.picture, "picture")
    return replace(action, pixels=_stored_size(file, named.key, named.name))


@lru_cache(maxsize=1)
def _stored_size(file: SaveFile, key: str, name: str) -> tuple[int, int]:
    """The command bar asks again at each key that is typed."""
    return checked_size(file.picture(key), name)


def _decoded(content: bytes) -> Image.Image:
    """Upright, and black where it is transparent."""
    with pictures.opened(content, "The map's picture", MAX_PIXELS) as opened:
        ImageOps.exif_transpose(opened, in_place=True)
        # A plain image with the same pixels, so that the decoder's own buffers are let go.
        image = opened._new(opened.im) if opened.mode == "RGB" else pictures.in_color(opened)
    if image.mode == "RGBA":
        flat = Image.new("RGB", image.size)
        flat.paste(image, mask=image)
        return flat
    image.info.clear()
    return image


class MapPicture:
    """It is decoded in a thread of its own, so that the window need not wait."""

    def __init__(self, content: bytes) -> None:
        pool = ThreadPoolExecutor(1)
        self._decoding = pool.submit(_decoded, content)
        pool.shutdown(wait=False)

    @property
    def is_ready(self) -> bool:
        return self._decoding.done()

    def image(self) -> Image.Image:
        """Waits for it. Raises Refusal if the campaign no longer has it whole."""
        return self._decoding.result()


_in_use: WeakValueDictionary[str, MapPicture] = WeakValueDictionary()


def of(file: SaveFile, key: str) -> MapPicture:
    """All who draw one map share one copy of it."""
    picture = _in_use.get(key) or MapPicture(file.picture(key))
    _in_use[key] = picture
    return picture


def encoded(image: Image.Image, kind: str) -> bytes:
    """As a 'PNG' or a 'JPEG' file."""
    file = BytesIO()
    image.save(file, kind, quality=82, compress_level=3)
    return file.getvalue()
