"""Reading the Cypher catalogue."""

from functools import cache

import msgspec

from gmdesk.bundled import resource
from rules.cypher.catalogue import Catalogue


@cache
def load_catalogue() -> Catalogue:
    text = b"\n".join(resource("cypher", f"{shelf}.toml").read_bytes() for shelf in Catalogue.__struct_fields__)
    return msgspec.toml.decode(text, type=Catalogue)
