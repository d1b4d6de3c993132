# The self-contained app: python3 packaging/bootstrap.py app
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path[:0] = [str(ROOT), str(HERE)]

import licences
import qt_parts

from gmdesk import __version__


def icon():
    """Windows and macOS want their own formats, which are drawn from the one SVG."""
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    if not suffix:
        return None
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "gmdesk.svg")).render(painter)
    path = Path(workpath) / f"gmdesk.{suffix}"
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(str(path))
    return str(path)


ICON = icon()
desktop_files = [(str(path), "desktop") for path in (HERE / "linux").iterdir()] if sys.platform == "linux" else []
analysis = Analysis(
    [str(HERE / "app_main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "gmdesk/resources"), *desktop_files],
    hiddenimports=["PySide6.QtSvg"],
    # Libraries import these only if they are there.
    excludes=["tkinter", "readline", "setuptools", "mypy", "pytest", "hypothesis", "playwright", "pygments", "rich"],
)
if sys.platform == "linux":
    # The system's own copies get its security updates, and suit its fonts and drivers.
    analysis.exclude_system_libraries()
binaries = [entry for entry in analysis.binaries if qt_parts.is_needed(entry[0])]
datas = [entry for entry in analysis.datas if qt_parts.is_needed(entry[0])]
notices = Path(workpath) / "licences.txt"
bundled = {Path(source) for _, source, _ in [*analysis.scripts, *analysis.pure, *binaries]}
notices.write_text(licences.text(bundled), encoding="utf-8")
datas.append((notices.name, str(notices), "DATA"))
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, icon=ICON, console=console)


programs = [program("gmdesk", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # There, a program that can print in a terminal also opens a console when it is double-clicked.
    programs.append(program("gmdesk-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="gmdesk")
if sys.platform == "darwin":
    campaigns = {"CFBundleTypeName": "gmdesk campaign", "CFBundleTypeRole": "Editor", "CFBundleTypeExtensions": ["gmdesk"]}
    BUNDLE(folder, name="gmdesk.app", icon=ICON, version=__version__, info_plist={"CFBundleDocumentTypes": [campaigns]})
