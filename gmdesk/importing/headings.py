"""The words under which people keep a foe's figures, in English, French, German and Spanish."""

import re
import unicodedata
from functools import lru_cache

from gmdesk.importing.findings import cleaned
from gmdesk.importing.formats import AnyFormat
from rules.words import folded

_SPELLINGS = {
    "name": "name names foe foes creature monster enemy npc creaturename monstername foename enemyname npcname "
    "nom monstre ennemi adversaire pnj kreatur gegner nsc wesen nombre criatura monstruo enemigo",
    "health": "maxhp maxhealth hpmax healthmax maximumhealth maxhitpoints health hp hitpoints healthpoints life hits "
    "sante pv pdv vie pointsdevie gesundheit leben lebenspunkte trefferpunkte lp tp salud vida puntosdevida pg",
    "level": "level lvl lv lev leveltarget leveltn niveau niv stufe grad nivel",
    "damage": "damage dmg dam damageinflicted degats degat dommages degatsinfliges dommagesinfliges schaden "
    "verursachterschaden dano danoinfligido",
    "armor": "armor armour arm armure rustung ruestung panzerung armadura",
    "tags": "tags tag type kind category etiquettes categorie typ art kategorie schlagworter tipo etiquetas categoria",
    "text": "description desc text about details texte beschreibung descripcion texto",
    "note": "gmnote gmnotes note notes comment comments remarques commentaire commentaires notiz notizen anmerkungen "
    "bemerkungen nota notas comentarios",
}
_LABELS = {"text": "Description", "note": "GM note", "pierce": "Ignores armor"}


def spellings(game_format: AnyFormat) -> dict[str, list[str]]:
    """For each field, the best spelling first."""
    return {key: words.split() for key, words in (_SPELLINGS | dict(game_format.spellings)).items()}


def bare(heading: object) -> str:
    """As the spellings are written: without case, accents, punctuation, or a remark in brackets."""
    return _bare(cleaned(heading)[:80])


@lru_cache(maxsize=1024)
def _bare(heading: str) -> str:
    return re.sub(r"\(.{0,40}\)|[\W_]", "", unicodedata.normalize("NFKD", folded(heading)))


def label(key: str) -> str:
    return _LABELS.get(key, key.replace("_", " ").capitalize())
