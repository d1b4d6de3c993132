"""The GM's campaigns as files: checking, renaming and duplicating them."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from gmdesk.model.campaign import Campaign
from gmdesk.storage import backups, folders, neighbours
from gmdesk.storage.failures import in_words
from gmdesk.storage.lock import WriterLock
from gmdesk.storage.recovery import recover
from gmdesk.storage.savefile import SaveFile
from rules.game import Game
from rules.refusal import Refusal


def game_of(path: Path) -> str:
    with closing(SaveFile(path, write=False)) as file:
        return file.game


def is_readable(path: Path, load_game: Callable[[str], Game]) -> bool:
    with suppress(Refusal), Campaign(path, load_game, write=False) as campaign:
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
