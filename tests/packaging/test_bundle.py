import runpy
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
is_needed = runpy.run_path(str(PACKAGING / "qt_parts.py"))["is_needed"]


@pytest.mark.parametrize(
    ("place", "needed"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libQt6Quick.so.6", False),
        ("libQt6OpenGL.so.6", False),
        ("PySide6/Qt6Core.dll", True),
        ("PySide6/opengl32sw.dll", False),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/plugins/styles/qmodernwindowsstyle.dll", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("gmdesk/resources/style.qss", True),
    ],
)
def test_the_app_keeps_only_what_it_uses_of_qt(place, needed):
    assert is_needed(place) == needed


def test_the_app_keeps_every_qt_module_that_the_program_imports():
    source = " ".join(path.read_text("utf-8") for path in PACKAGING.parent.glob("gmdesk/**/*.py"))
    modules = {word for word in source.split() if word.startswith("PySide6.Qt")}
    assert "PySide6.QtWidgets" in modules
    assert [module for module in modules if not is_needed(module.replace(".", "/"))] == []
