"""Pictures for the gallery. They are stored with the bytes that they came with."""

from collections.abc import Container

from gmdesk.model import pictures
from gmdesk.model.campaign import Campaign
from gmdesk.storage.savefile import picture_key
from rules.campaign.notebook import gallery
from rules.campaign.notebook.additions import Additions, AddToNotebook, ShowNewPicture
from rules.core.notebook import Picture
from rules.shared import links, names
from rules.words import UNPRINTABLE


def free_name(file_name: str, taken: Container[str]) -> str:
    """One that a link can hold, and whose key is not `taken`: 'map.png', 'map (2).png'."""
    stem, suffix = gallery.split_suffix(links.linkable(UNPRINTABLE.sub("_", file_name)))
    numbered = (name + suffix for name in names.numberings(names.tidy(stem[: names.MAX_NAME - len(suffix)])))
    return next(name for name in numbered if links.key(name) not in taken)


def _in_gallery(campaign: Campaign, file_name: str, image: bytes) -> Picture:
    """The gallery's picture with these bytes, or else a new one, which has no id yet."""
    pictures.check(image)
    key, known = picture_key(image), campaign.table.pictures.values()
    same = next((picture for picture in known if picture.key == key), None)
    return same or Picture(name=free_name(file_name, {links.key(picture.name) for picture in known}), key=key)


def add(campaign: Campaign, file_name: str, image: bytes) -> Picture:
    """Returns the gallery's picture, which may have been there already."""
    picture = _in_gallery(campaign, file_name, image)
    if not picture.id:
        campaign.do(AddToNotebook(additions=Additions(pictures=(picture,))), pictures=[image])
    return next(stored for stored in campaign.table.pictures.values() if stored.key == picture.key)


def show(campaign: Campaign, file_name: str, image: bytes) -> None:
    """As the gallery's Show does, after adding the picture if it is new."""
    picture = _in_gallery(campaign, file_name, image)
    if picture.id:
        campaign.do(gallery.ChangePicture(picture=picture.name, shown=True))
    else:
        campaign.do(ShowNewPicture(picture=picture), pictures=[image])
