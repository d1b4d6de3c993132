"""Keeping a record of the errors that nobody expected."""

import time
import traceback
from contextlib import suppress

from gmdesk import __version__
from gmdesk.storage import folders

MAX_BYTES = 1_000_000


def record(error: BaseException) -> str:
    """Write it to the log file, and return a calm sentence for the user."""
    path, where = folders.log_folder() / "errors.log", ""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MAX_BYTES:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} gmdesk {__version__}\n")
            traceback.print_exception(error, file=file)
        where = f"; the details are in {path}"
    return f"Something went wrong inside gmdesk ({type(error).__name__}), but everything shown is saved{where}."
