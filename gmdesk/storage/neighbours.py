"""Files beside a campaign that the GM should hear of: a sync tool's conflicted copies, and what a recovery kept."""

import platform
import re
from pathlib import Path

from gmdesk.storage.folders import SUFFIX, before_rename

_KEPT = rf"\.kept-\d+(\.journal|{re.escape(SUFFIX)})"
_CONFLICT_MARKS = (
    r" \(.*(conflict|conflit|konflikt).*\)( \(\d+\))?",  # Dropbox and Nextcloud, which translate it
    r"_conflict-\d{8}-\d{6}",  # older Nextcloud and ownCloud
    r"\.sync-conflict-\d{8}-\d{6}(-\w+)?",  # Syncthing
    r"-((DESKTOP|LAPTOP)-\w+|.*\b(MacBook|iMac|Mac mini)\b.*|\w+-PC)(-\d+)?",  # OneDrive adds a computer's name
)


def _named(real: Path, ending: str) -> list[Path]:
    """The files whose names are the campaign's, and then match `ending`."""
    pattern = re.compile(f"{re.escape(real.stem)}(?i:{ending})")
    try:
        return sorted(path for path in real.parent.iterdir() if pattern.fullmatch(path.name))
    except OSError:
        return []


def conflicted_copies(campaign: Path) -> list[Path]:
    this_computer = re.escape(platform.node().partition(".")[0])
    marks = "|".join((*_CONFLICT_MARKS, rf"-{this_computer}(-\d+)?"))
    return _named(campaign.resolve(), f"({marks}){re.escape(SUFFIX)}")


def unused_kept_paths(campaign: Path) -> tuple[Path, Path]:
    """Where to keep another version of the file, and a journal."""
    real, number = campaign.resolve(), 1
    while True:
        stem = f"{real.stem}.kept-{number}"
        as_file, as_journal = real.with_name(stem + SUFFIX), real.with_name(f"{stem}.journal")
        # Only the file system knows whether it ignores case.
        if not as_file.exists() and not as_journal.exists():
            return as_file, as_journal
        number += 1


def follow_rename(old: Path, new: Path) -> None:
    for kept in _named(before_rename(old), _KEPT):
        as_file, as_journal = unused_kept_paths(new)
        kept.rename(as_file if kept.suffix == SUFFIX else as_journal)


def notices(campaign: Path) -> list[str]:
    """A sentence for each, for as long as it lies there: whatever found it first may have had nobody to tell."""
    sentences = []
    for kept in _named(campaign.resolve(), _KEPT):
        if kept.suffix == SUFFIX:
            sentences.append(
                f"A crash left it unclear which version of {campaign.name} is right, so the other is kept beside it "
                f"as {kept.name}. Delete that if nothing is missing here."
            )
        else:
            sentences.append(
                f"A crash's journal did not seem to belong to {campaign.name}, so it was not applied, and is kept "
                f"beside it as {kept.name}. Delete that if nothing is missing here."
            )
    for copy in conflicted_copies(campaign):
        sentences.append(
            f"A sync tool has left a conflicted copy, {copy.name}, which may hold play that {campaign.name} lacks."
        )
    return sentences
