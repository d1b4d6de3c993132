"""Writing a file that the user asked for."""

from pathlib import Path

from gmdesk.storage import folders
from gmdesk.storage.failures import FileTrouble, in_words
from rules.refusal import Refusal


def write_whole(path: Path, content: bytes) -> None:
    """All of it or nothing: what was there stays until the new file is complete."""
    if path.suffix.lower() == folders.SUFFIX:
        raise Refusal(f"{path.name} is the name of a campaign, and gmdesk never writes over one.")
    try:
        with in_words(path, "write"):
            if path.exists() and not path.is_file():
                raise Refusal(f"Cannot write {path}: it is not a file.")
            part = path.resolve().with_name(f".{path.name[:100]}.part")
            try:
                part.write_bytes(content)
                part.replace(path.resolve())
            finally:
                part.unlink(missing_ok=True)
    except FileTrouble as trouble:
        # The campaign's own file is not at fault.
        raise Refusal(str(trouble)) from trouble
