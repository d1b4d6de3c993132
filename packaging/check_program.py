"""Uses an installed gmdesk as a GM would. It runs in .venv: check_program.py GMDESK, on a display."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from PIL import Image

from gmdesk import __version__
from gmdesk.bundled import resource
from gmdesk.games.registry import open_campaign
from gmdesk.model.forecast import Fights
from gmdesk.model.forecast_batches import Setup, dice_for
from rules.d4.game import D4
from rules.views.forecast import Forecaster

PIPE = subprocess.PIPE


@dataclass
class Program:
    command: list[str]
    window: list[str]
    """The command that a double click runs."""
    environment: dict[str, str]
    data: Path
    """Where it keeps campaigns."""
    work: Path

    def run(self, *arguments: str) -> str:
        done = self.attempt([*self.command, *arguments])
        assert done.returncode == 0, f"{arguments}: {done.stderr.decode()}"
        return done.stdout.decode()

    def attempt(self, command: list[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(command, input=given, capture_output=True, env=self.environment, cwd=self.work)

    def start(self, command: list[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=self.environment, cwd=self.work)

    @contextmanager
    def window_on(self, campaign: str) -> Iterator[None]:
        """The window lists a campaign among the recent ones when it has painted it and added its menus."""
        settings, end = self.data / "settings.ini", time.monotonic() + 90
        settings.unlink(missing_ok=True)
        window = self.start([*self.window, campaign])
        try:
            while not (settings.exists() and f"{campaign}.gmdesk" in settings.read_text()):
                assert window.poll() is None, window.communicate()[1].decode()
                assert time.monotonic() < end, "The window did not open."
                time.sleep(0.2)
            yield
            assert window.poll() is None, "The window closed by itself."
        finally:
            window.kill()
            window.wait()


def check(program: Program) -> None:
    assert program.run("--version").split() == ["gmdesk", __version__]
    shutil.copy(resource("own", "d20.toml"), program.work)
    program.run("new", "own", "--game", "d20.toml")
    program.run("do", "own", "pc Tor", "foe Wolf")
    for game in ("d4", "cypher"):
        program.run("new", game, "--game", game, "--sample")
    for game in ("d4", "cypher", "own"):
        program.run("do", game, "roll 2d6", "wait 5", "undo")
        _forecast(program, game)
        program.run("print", game, "-o", f"{game}.pdf")
        assert b"/FontFile" in (program.work / f"{game}.pdf").read_bytes()
        with program.window_on(game):
            time.sleep(1)
    assert "18" in program.run("odds", "4d6dl1")
    _worker(program)
    _files(program)
    _serve(program)
    assert not list(program.data.rglob("errors.log")), "It has logged an error."


def _forecast(program: Program, game: str) -> None:
    """A seed gives the same figures on every system."""
    theirs = json.loads(program.run("forecast", game, "--fights", "300", "--json"))
    with open_campaign(program.data / f"{game}.gmdesk", write=False) as campaign:
        ours = Fights(campaign.game, campaign.table, wanted=300)
    ours.play(lambda: False)
    assert (theirs["win"], theirs["rounds"]) == (ours.so_far().win.value, ours.so_far().rounds.value)


def _worker(program: Program) -> None:
    """A forecast would do without its workers in silence, so one is asked directly."""
    with open_campaign(program.data / "d4.gmdesk", write=False) as campaign:
        forecaster = Forecaster(D4(), D4().tactics(), campaign.table, dice_for(1, 0).random)
    setup, batch = Setup(forecaster, 1, side_by_side=True), range(4)
    messages = pickle.dumps(setup) + pickle.dumps(batch)
    answer = program.attempt([*program.window, "forecast", "--worker"], messages).stdout
    assert pickle.loads(answer) == (batch, setup.play(batch, lambda: False))


def _files(program: Program) -> None:
    """Each of these needs a library or a part of Qt that is loaded only then."""
    for kind in ("png", "jpg", "webp", "gif"):
        Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50).convert("RGB").save(program.work / f"{kind}.{kind}")
        program.run("import", "d4", f"{kind}.{kind}", "--notebook")
        program.run("do", "d4", f"pc Face-{kind}", f"portrait Face-{kind} {kind}")
        program.run("print", "d4", f"Face-{kind}", "-o", "face.pdf")
        assert b"/Subtype /Image" in (program.work / "face.pdf").read_bytes(), kind
    (program.work / "note.md").write_text("---\ntags: [harbour]\n---\nThe *Gull* sails at dawn.\n")
    program.run("import", "d4", "note.md", "--notebook")
    assert "Gull" in program.run("show", "d4", "--search", "dawn")


def _serve(program: Program) -> None:
    direct, page = build_opener(ProxyHandler({})), resource("phone")
    server = program.start([*program.command, "serve", "d4", "--host", "127.0.0.1", "--port", "0"])
    try:
        assert server.stdout
        address = server.stdout.readline().decode().strip()
        assert address.startswith("http://127.0.0.1:"), address
        assert direct.open(address).read() == (page / "index.html").read_bytes()
        for path in page.iterdir():
            assert direct.open(urljoin(address, f"/page/{path.name}")).read() == path.read_bytes(), path.name
        said = server.communicate(b'page Letter text="Come *soon*." shown=yes\n', timeout=60)
        assert server.returncode == 0, said
    finally:
        server.kill()


def on_linux(gmdesk: str, work: Path) -> Program:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return Program([gmdesk], [gmdesk], environment | {"GMDESK_DATA": str(work / "data")}, work / "data", work)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(on_linux(sys.argv[1], Path(folder)))
