"""Writing characters, the bestiary, encounters, the notebook and maps to a file."""

import json
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from gmdesk.importing import LISTS, SHELVES, own, spreadsheet
from gmdesk.importing.formats import AnyFormat
from gmdesk.importing.notebook import own_json
from gmdesk.model.campaign import Campaign
from gmdesk.storage.writing import write_whole
from rules.campaign.imported_records import tallied
from rules.campaign.notebook.additions import Additions
from rules.refusal import Refusal


def export(campaign: Campaign, game_format: AnyFormat, path: Path, shelves: Collection[str] = SHELVES) -> str:
    """The bestiary as CSV if the name ends so, and otherwise JSON. Returns what was written, in words."""
    if path.suffix.lower() == ".csv":
        if "bestiary" not in shelves:
            raise Refusal("Only the bestiary can be exported as CSV: end the name in .json instead.")
        foes = [foe for _, foe in sorted(campaign.table.bestiary.items())]
        content, tally = spreadsheet.written(foes, game_format), tallied(foes=len(foes))
    else:
        document = own.document(campaign, shelves)
        content = json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"
        party, entries, prepared = (len(document[shelf]) for shelf in LISTS)
        notebook = own_json.everything(campaign.table) if "notebook" in shelves else Additions()
        tally = tallied(party, entries, prepared, replace(notebook, maps=tuple(document.get("maps", ()))))
        if "stash" in document:
            tally = f"{tally}, with the stash," if tally else "the stash"
        if len(content) > own.MAX_BYTES:
            raise Refusal(f"An export over {own.MAX_BYTES // 2**20:,} MB cannot be imported: export less at once.")
    if not tally:
        raise Refusal("The campaign has nothing of that kind to export; the foes that come with gmdesk are left out.")
    write_whole(path, content)
    return f"Wrote {tally} to {path}."
