"""The licences of all that the self-contained app bundles, as one text."""

import json
import platform
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.request import urlopen

OPENING = """gmdesk comes with the software below, each under its own licence.

Qt and PySide6 are used unchanged, under the GNU Lesser General Public License, version 3. They are the separate files
in the folders PySide6 and shiboken6, which you may replace with your own builds. Their source is at
https://download.qt.io/official_releases/, and the notices of the code that Qt itself includes are at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""
WORDS_IN_NAME = ("licen", "copying", "notice")


def text(sources: set[Path]) -> str:
    """For an app made of these files."""
    parts = [*_gnu(), *_python(sources), *_libraries(sources)]
    return OPENING + "".join(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{body.strip()}\n" for title, body in parts)


def _read(files: list[Path]) -> str:
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in sorted(files))


def _gnu() -> Iterator[tuple[str, str]]:
    """Qt's wheels do not carry these. The LGPL is written as an addition to the GPL, so it needs both."""
    for name in ("LGPL-3", "GPL-3"):
        debian = Path("/usr/share/common-licenses", name)
        address = f"https://www.gnu.org/licenses/{name.lower()}.0.txt"
        yield f"{name}, for Qt and PySide6", _read([debian]) if debian.exists() else urlopen(address).read().decode()


def _python(sources: set[Path]) -> Iterator[tuple[str, str]]:
    """A conda Python is several packages, such as OpenSSL and Microsoft's runtime."""
    prefix = Path(sys.base_prefix)
    packages = [json.loads(file.read_bytes()) for file in sorted(prefix.glob("conda-meta/*.json"))]
    for package in packages:
        if any(prefix / file in sources for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            plain = [file for file in texts if file.is_file() and file.suffix.lower() not in (".rtf", ".docx")]
            yield f"{package['name']} {package['version']} ({package['license']})", _read(plain)
    if not packages:
        folder = prefix if sys.platform == "win32" else Path(sysconfig.get_path("stdlib"))
        yield f"Python {platform.python_version()}", _read([folder / "LICENSE.txt"])


def _libraries(sources: set[Path]) -> Iterator[tuple[str, str]]:
    for library in sorted(metadata.distributions(), key=lambda one: one.name.lower()):
        files = {Path(str(file.locate())): str(file).lower() for file in library.files or ()}
        if library.name == "gmdesk" or sources.isdisjoint(files):
            continue
        if library.name.lower().startswith(("pyside6", "shiboken6")):
            yield f"{library.name} {library.version}", "Under the LGPL, version 3, which is above."
            continue
        texts = [
            file for file, name in files.items() if ".dist-info" in name and any(word in name for word in WORDS_IN_NAME)
        ]
        if not texts:
            sys.exit(f"The app would bundle {library.name}, whose licence is not among its files.")
        yield f"{library.name} {library.version}", _read(texts)
