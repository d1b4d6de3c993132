"""Pictures for the gallery. They are stored with the bytes that they came with."""

from collections.abc import Container
from pathlib import Path

from gmdesk.model.campaign import Campaign
from gmdesk.storage.savefile import picture_key
from rules.campaign import bestiary
from rules.campaign.notebook import gallery
from rules.campaign.notebook.importing import Additions, AddToNotebook
from rules.core.limits import UNPRINTABLE
from rules.core.notebook import Picture
from rules.refusal import Refusal
from rules.shared import links, names

_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"BM")


def _check_size(size: int) -> None:
    if size > gallery.MAX_PICTURE_BYTES:
        raise Refusal(f"A picture can have at most {gallery.MAX_PICTURE_BYTES // 10**6} MB.")


def check(image: bytes) -> None:
    _check_size(len(image))
    if not image.startswith(_STARTS):
        raise Refusal("It is not a PNG, JPEG, GIF, WebP or BMP picture.")


def read(path: Path) -> bytes:
    if not path.is_file():
        raise Refusal(f"{path.name} is not a file.")
    try:
        _check_size(path.stat().st_size)
        image = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path.name}: {str(error.strerror).lower()}.") from error
    check(image)
    return image


def free_name(file_name: str, taken: Container[str]) -> str:
    """One that a link can hold, and whose key is not `taken`: 'map.png', 'map (2).png'."""
    stem, suffix = gallery.split_suffix(links.linkable(UNPRINTABLE.sub("_", file_name)))
    numbered = (name + suffix for name in bestiary.renamings(names.tidy(stem[: names.MAX_NAME - len(suffix)])))
    return next(name for name in numbered if links.key(name) not in taken)


def add(campaign: Campaign, file_name: str, image: bytes) -> Picture:
    """Returns the gallery's picture, which may have been there already."""
    check(image)
    key, known = picture_key(image), campaign.table.pictures.values()
    if all(picture.key != key for picture in known):
        name = free_name(file_name, {links.key(picture.name) for picture in known})
        campaign.file.add_picture(image)
        campaign.do(AddToNotebook(additions=Additions(pictures=(Picture(name=name, key=key),))))
    return next(picture for picture in campaign.table.pictures.values() if picture.key == key)
