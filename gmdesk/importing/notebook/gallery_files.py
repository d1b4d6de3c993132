"""Pictures for the gallery. They are stored with the bytes that they came with."""

from collections.abc import Container

from gmdesk.model import pictures
from gmdesk.model.campaign import Campaign
from gmdesk.storage.savefile import picture_key
from rules.campaign import bestiary
from rules.campaign.notebook import gallery
from rules.campaign.notebook.importing import Additions, AddToNotebook
from rules.core.limits import UNPRINTABLE
from rules.core.notebook import Picture
from rules.shared import links, names


def free_name(file_name: str, taken: Container[str]) -> str:
    """One that a link can hold, and whose key is not `taken`: 'map.png', 'map (2).png'."""
    stem, suffix = gallery.split_suffix(links.linkable(UNPRINTABLE.sub("_", file_name)))
    numbered = (name + suffix for name in bestiary.renamings(names.tidy(stem[: names.MAX_NAME - len(suffix)])))
    return next(name for name in numbered if links.key(name) not in taken)


def add(campaign: Campaign, file_name: str, image: bytes) -> Picture:
    """Returns the gallery's picture, which may have been there already."""
    pictures.check(image)
    key, known = picture_key(image), campaign.table.pictures.values()
    if all(picture.key != key for picture in known):
        name = free_name(file_name, {links.key(picture.name) for picture in known})
        campaign.do(AddToNotebook(additions=Additions(pictures=(Picture(name=name, key=key),))), pictures=[image])
    return next(picture for picture in campaign.table.pictures.values() if picture.key == key)
