"""The real windows, on the samples, with typed dice."""

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmdesk.games.registry import create_campaign, plugin_named, plugin_of
from gmdesk.model.forecast import SECONDS
from gmdesk.panels.forecast import ForecastView
from gmdesk.printing import documents, output
from gmdesk.printing.paging import typeset
from gmdesk.storage import folders
from gmdesk.window.app import Shell
from gmdesk.window.player_display import PlayerDisplay
from rules.core.table import Character

FIGHT = (
    "start",
    "rollall dice=16,14,5,9",
    'attack Ila "Wolf 2" ability=onslaught dice=11',
    "attack Tor Ogre effort=3 dice=19",
)
LAST_SCENE = (
    "end",
    'remove "Ogre,Wolf 1,Wolf 2"',
    'page "The salt pans" pinned=yes',
    'map "Salt house" shown=yes',
    'load "Keepers of the pans" start=yes',
    "rollall dice=16,14,12,11",
)
SPOILS = ("use Ila distortion on=Tor", "earn stash 40", "item stash Lantern")


def await_forecast(window):
    forecast = window.pages.page.findChild(ForecastView)
    # A real event loop, as QTest.qWait would keep the forecast's thread from running.
    loop, timer = QEventLoop(), QTimer(interval=50)
    timer.timeout.connect(lambda: forecast.result and forecast.stop.isHidden() and loop.quit())
    timer.start()
    QTimer.singleShot(SECONDS * 1000, loop, loop.quit)
    loop.exec()
    timer.stop()


def take(folder):
    app = QApplication(["gmdesk"])
    app.setStyle("Fusion")
    shell = Shell()
    shell.settings.setValue("tumble", 0)

    def opened(game, theme):
        shell.settings.setValue("theme", theme)
        shell.restyle()
        path = folders.unused(plugin_named(game).sample().title)
        create_campaign(path, game, sample=True)
        shell.open(path)
        shell.window.setWindowState(Qt.WindowState.WindowNoState)
        shell.window.resize(1366, 768)
        return shell.window

    def play(lines):
        for line in lines:
            shell.window.desk.campaign.run(line)

    def save(widget, name):
        QTest.qWait(1500)  # Longer than a changed button stays dimmed.
        widget.grab().save(str(folder / f"{name}.png"))

    shell.settings.setValue("theme", "dark")
    shell.restyle()
    welcome = shell.welcome()
    welcome.setWindowState(Qt.WindowState.WindowNoState)
    welcome.resize(1366, 768)
    welcome.own_game.click()
    save(welcome, "own-game")

    window = opened("d4", "light")
    play(('attack Harran "Goblin 1" dice=3', "next", "attack Bryn Mill dice=4,2", "next"))
    save(window, "d4-light")

    window = opened("cypher", "dark")
    save(window, "scene")
    play(FIGHT)
    save(window, "cypher-dark")
    window.commands["player-screen"].trigger()
    screen = window.findChild(PlayerDisplay).screen
    screen.resize(1280, 720)
    save(screen, "player-screen")
    window.commands["player-screen"].trigger()
    window.commands["bestiary"].trigger()
    await_forecast(window)
    save(window, "bestiary")
    window.commands["table"].trigger()
    play(LAST_SCENE)
    save(window, "map")
    play(SPOILS)
    window.commands["party"].trigger()
    save(window, "sheet")

    campaign, size, scale = window.desk.campaign, output.size_of("a4"), 0.14
    (page,) = typeset(
        [documents.summary(campaign, plugin_of(campaign.game).paper(), campaign.table.every(Character)[2])], size
    )
    image = QImage(round(size[0] * scale), round(size[1] * scale), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        page.draw(painter)
    image.convertToFormat(QImage.Format.Format_Grayscale8).save(str(folder / "summary.png"))
    window.close()
