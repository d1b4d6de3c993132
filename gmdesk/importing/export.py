"""Writing characters, the bestiary and encounters to a file."""

import json
from collections.abc import Collection
from pathlib import Path

from gmdesk.importing import own, spreadsheet
from gmdesk.model.campaign import Campaign
from gmdesk.storage.writing import write_whole
from rules.refusal import Refusal
from rules.words import counted, listed

_WORDS = {"characters": "character", "bestiary": "creature", "encounters": "encounter"}


def export(campaign: Campaign, path: Path, shelves: Collection[str] = own.SHELVES) -> str:
    """The bestiary as CSV if the name ends so, and otherwise JSON. Returns what was written, in words."""
    if path.suffix.lower() == ".csv":
        if "bestiary" not in shelves:
            raise Refusal("Only the bestiary can be exported as CSV: end the name in .json instead.")
        foes = [foe for _, foe in sorted(campaign.table.bestiary.items())]
        content, numbers = spreadsheet.written(foes, campaign.game), {"bestiary": len(foes)}
    else:
        document = own.document(campaign, shelves)
        content = json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"
        numbers = {shelf: len(document[shelf]) for shelf in own.SHELVES}
    if not any(numbers.values()):
        raise Refusal("The campaign has nothing of that kind to export; the foes that come with gmdesk are left out.")
    write_whole(path, content)
    return f"Wrote {listed(counted(number, _WORDS[shelf]) for shelf, number in numbers.items() if number)} to {path}."
