"""The user data directory, and campaigns' names as file names."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

import platformdirs

from rules.refusal import Refusal
from rules.words import folded

SUFFIX = ".gmdesk"
MAX_FILE_NAME = 200
# What Windows, macOS or Linux forbids or hides in a file name is percent-escaped, so any title can be read back.
_UNSAFE = r'(?i)[\x00-\x1f\x7f<>:"/\\|?*]|%(?=[0-9a-f]{2})|^\.|\.$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).'


def data_folder() -> Path:
    return Path(os.environ.get("GMDESK_DATA") or platformdirs.user_data_path("gmdesk", appauthor=False))


def homebrew_folder() -> Path:
    return data_folder() / "homebrew"


def log_folder() -> Path:
    return data_folder() / "logs" if os.environ.get("GMDESK_DATA") else platformdirs.user_log_path("gmdesk", False)


def campaigns() -> list[Path]:
    return sorted(data_folder().glob(f"*{SUFFIX}"))


def title_of(path: Path) -> str:
    return unquote(path.stem)


def file_name(title: str, suffix: str = SUFFIX) -> str:
    stem = re.sub(_UNSAFE, lambda found: f"%{ord(found[0]):02X}", " ".join(title.split()))
    if not stem:
        raise Refusal("A campaign needs a name.")
    if len(os.fsencode(stem)) > MAX_FILE_NAME:
        raise Refusal(f"That name is too long for a file: it can take at most {MAX_FILE_NAME} bytes.")
    return stem + suffix


def titled(title: str) -> Path:
    """Where the campaign of this name is, or would be. Case is ignored, as some file systems ignore it."""
    fresh = data_folder() / file_name(title)
    return next((path for path in campaigns() if folded(title_of(path)) == folded(title_of(fresh))), fresh)


def locate(campaign: str) -> Path:
    """A command's CAMPAIGN: the path of a file, or a name in the user data directory."""
    if campaign.lower().endswith(SUFFIX):
        return Path(campaign).expanduser().absolute()
    named = titled(campaign)
    return Path(campaign).absolute() if not named.exists() and Path(campaign).is_file() else named


def before_rename(old: Path) -> Path:
    """Where a file really was. On Windows `resolve` would give the new name, if only its case has changed."""
    return old.parent.resolve() / old.name


def unused(title: str) -> Path:
    """A new campaign's path: this title, or the first free one with a number."""
    number = 1
    while (path := titled(title if number == 1 else f"{title} {number}")).exists():
        number += 1
    return path
