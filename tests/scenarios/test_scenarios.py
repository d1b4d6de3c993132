"""Plays every scenario through the command line's entry point. `tests/scenarios/run` does so through processes."""

import io
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

import pytest

from gmdesk.cli import main

HERE = Path(__file__).parent
spec = spec_from_loader("runner", SourceFileLoader("runner", str(HERE / "run")))
runner = module_from_spec(spec)
spec.loader.exec_module(runner)
SCENARIOS = [scenario for path in sorted(HERE.glob("*.txt")) for scenario in runner.read(path)]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=[f"{path.stem}: {title}" for path, _, title, _ in SCENARIOS])
def test_scenario(scenario, monkeypatch, capsys):
    def in_process(*arguments, lines=(), status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        got = main(arguments)
        out, said = capsys.readouterr()
        if got != status or bool(status) != bool(said.strip()):
            raise runner.Mismatch(f"{list(lines) or arguments}: exit {got}, expected {status}: {said}")
        return out

    monkeypatch.setattr(runner, "gmdesk", in_process)
    assert runner.play(scenario) is None


def test_a_scenario_passes_through_real_processes(monkeypatch):
    monkeypatch.setattr(runner, "COMMAND", [sys.executable, "-m", "gmdesk"])
    assert runner.play(runner.read(HERE / "turns.txt")[-1]) is None
