"""What lets a phone back into its seat after a restart. It is kept out of the campaign, whose file may be passed on."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

USUAL_PORT = 8420


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    return f"{secrets.randbelow(1_000_000):06}"


class Pairing(Struct, kw_only=True):
    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}$")] = field(default_factory=new_token)
    code: Annotated[str, Meta(pattern=r"^[0-9]{6}$")] = field(default_factory=new_code)
    port: Annotated[int, Meta(ge=1, le=65535)] = USUAL_PORT
    starts: int = 0
    """How often the server has started, which tells a request from before a restart."""
    seats: dict[str, int] = {}
    """From the secret that a phone made for itself to its character's public id."""
    names: dict[str, str] = {}
    """And to that character's name, as an undo frees an id for somebody else."""
    locked: bool = False


def path_for(data_folder: Path, campaign: Path) -> Path:
    name = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:16]
    return data_folder / "phones" / f"{name}.json"


def load(path: Path) -> Pairing:
    """Without a readable file, the players only have to scan again."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Pairing)
    except (OSError, ValueError, msgspec.DecodeError):
        return Pairing()


def save(path: Path, pairing: Pairing) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_bytes(msgspec.json.encode(pairing))
    draft.replace(path)
