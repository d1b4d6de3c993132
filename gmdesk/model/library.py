"""The GM's campaigns as files: making, renaming and duplicating them."""

from contextlib import closing, suppress
from pathlib import Path

from gmdesk.model import games
from gmdesk.model.campaign import Campaign, create
from gmdesk.storage import backups, folders, neighbours
from gmdesk.storage.failures import in_words
from gmdesk.storage.lock import WriterLock
from gmdesk.storage.recovery import recover
from gmdesk.storage.savefile import SaveFile
from rules.refusal import Refusal


def new(title: str, game: str) -> Path:
    path = folders.titled(title)
    create(path, game)
    return path


def new_sample(game: str) -> Path:
    path = folders.unused(games.sample(game).title)
    create(path, game, sample=True)
    return path


def game_of(path: Path) -> str:
    with closing(SaveFile(path, write=False)) as file:
        return file.game


def is_readable(path: Path) -> bool:
    with suppress(Refusal), Campaign(path, write=False) as campaign:
        return campaign.file.is_intact()
    return False


def require_closed(path: Path) -> None:
    """Refuses a campaign that is open somewhere. A file that is no campaign may still be moved."""
    WriterLock(path).release()
    # Moved away from its journal, a half-written file would stay so.
    recover(path)


def rename(path: Path, title: str) -> Path:
    renamed = path.with_name(folders.file_name(title))
    taken = folders.titled(title) if path.parent == folders.data_folder() else renamed
    if taken.exists() and not taken.samefile(path):
        raise Refusal(f"There is already a campaign called {folders.title_of(taken)}.")
    require_closed(path)
    with in_words(path, "rename"):
        path.rename(renamed)
        backups.follow_rename(path, renamed)
        neighbours.follow_rename(path, renamed)
    return renamed


def duplicate(path: Path) -> Path:
    copy = folders.unused(f"{folders.title_of(path)} copy")
    with closing(SaveFile(path, write=False)) as file:
        file.copy_to(copy)
    return copy
