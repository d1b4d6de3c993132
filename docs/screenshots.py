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
from rules.views.forecast import FIGHTS

PLAYED = {
    "cypher": (
        *('encounter "Toll at the ford" foe="Salt Crab" count=4 note="They rise from the shallows."', "keep Ogre"),
        *(
            'encounter "Toll at the ford" foe=Ogre hidden=yes',
            "foe Guard level=2 ally=yes",
            "foe Archer level=3 distance=long",
            "start",
            "rollall dice=16,14,5,9",
            'defend Moss "Wolf 1" dice=3',
        ),
        *(
            "defend Sable Ogre dice=4",
            'attack Ila "Wolf 2" ability=onslaught dice=11',
            "attack Tor Ogre effort=3 dice=19",
        ),
    ),
    "d4": ('attack Harran "Goblin 1" dice=3', "next", "attack Bryn Mill dice=4,2", "next", "attack Cade Mill dice=2,1"),
}
BETWEEN_FIGHTS = ("use Ila distortion on=Tor", "earn stash 40", "item stash Lantern")
SCENE = """## Arrival
> The ford is the only way over, and a felled pine lies across it.

[[Oswin Gale|The ferryman]] asks 2d6 coins for silence. %%He is in the ogre's pay.%% Check the [[Weather]] at dusk.

## If they refuse
[[Toll at the ford]] begins when the first [[Salt Crab]] is stepped on. A fall from the pine deals 1d6+1 damage.

| Clue | Where |
|---|---|
| Wet footprints | the far bank |
| A ledger | under the ferry's bench |
"""
NOTEBOOK = (
    'page "Oswin Gale" folder=People text="Works [[The ford]]."',
    'page "Night 3" text="Start at [[The ford]]."',
    'page "Salt pans" folder=Places',
    f'page "The ford" folder=Places text="{SCENE}"',
)


def at_its_fight(game):
    path = folders.unused(plugin_named(game).sample().title)
    create_campaign(path, game, sample=True)
    return path


def await_forecast(window):
    forecast = window.pages.page.findChild(ForecastView)
    # A real event loop, as QTest.qWait would keep the forecast's thread from running.
    loop, timer = QEventLoop(), QTimer(interval=50)
    timer.timeout.connect(lambda: forecast.result and forecast.result.fights == FIGHTS and loop.quit())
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
        shell.open(at_its_fight(game))
        shell.window.setWindowState(Qt.WindowState.WindowNoState)
        shell.window.resize(1366, 768)
        for line in PLAYED[game]:
            shell.window.desk.campaign.run(line)
        return shell.window

    def save(widget, name):
        QTest.qWait(300)
        widget.grab().save(str(folder / f"{name}.png"))

    shell.settings.setValue("theme", "dark")
    shell.restyle()
    welcome = shell.welcome()
    welcome.setWindowState(Qt.WindowState.WindowNoState)
    welcome.resize(1100, 560)
    save(welcome, "welcome")
    welcome.resize(1366, 768)
    welcome.own_game.click()
    save(welcome, "own-game")
    shell.open(at_its_fight("cypher"))
    shell.window.setWindowState(Qt.WindowState.WindowNoState)
    shell.window.resize(1366, 768)
    shell.window.desk.campaign.run("start")
    save(shell.window, "initiative")
    first = shell.window.desk.campaign.path
    save(opened("d4", "light"), "d4-light")
    first.unlink()
    window = opened("cypher", "dark")
    save(window, "cypher-dark")
    for line in BETWEEN_FIGHTS:
        window.desk.campaign.run(line)
    window.commands["party"].trigger()
    save(window, "sheet")
    window.commands["bestiary"].trigger()
    await_forecast(window)
    save(window, "bestiary")
    for line in NOTEBOOK:
        window.desk.campaign.run(line)
    window.commands["notebook"].trigger()
    await_forecast(window)
    save(window, "notebook")
    window.commands["player-screen"].trigger()
    screen = window.findChild(PlayerDisplay).screen
    screen.resize(1280, 720)
    save(screen, "player-screen")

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
