"""The manual is current, and its examples work."""

import re
import shlex
from pathlib import Path

from docs import pages
from gmdesk.games.cypher.catalogue import load_catalogue
from tests.importing.samples import imported, written

ROOT = Path(__file__).parent.parent


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_generated_pages_are_current():
    for name, text in pages.generated().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run: python3 packaging/bootstrap.py docs"


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"(?:\]\(|src=\")([^)#\"]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_examples(gmdesk, campaign, data_folder, tmp_path):
    for line in example("commands.md", "sh").splitlines():
        assert gmdesk(*shlex.split(line)[1:])[0] == 0, line
    report = imported(campaign("d4"), written(tmp_path / "own.json", example("importing.md", "json")))
    assert report.tally == "1 character, 1 creature and 1 encounter"
    (data_folder / "homebrew").mkdir()
    written(data_folder / "homebrew" / "own.toml", example("homebrew.md", "toml"))
    catalogue, problems = load_catalogue()
    assert (catalogue.abilities[-1].name, problems) == ("Glare", ())


def test_every_rule_that_the_source_cites_can_be_looked_up():
    source = " ".join(
        path.read_text(encoding="utf-8") for top in ("rules", "gmdesk") for path in ROOT.glob(f"{top}/**/*.py")
    )
    cited = set(re.findall(r"[( ]([CDT][1-9][0-9]?)(?=[),;:. ])", source))
    shown = set(re.findall(r"`([CDT][0-9]+)`", " ".join(pages.generated().values())))
    assert len(cited) > 50 and cited - shown == set()


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(
        r"`((?:rules|gmdesk|tests)/[a-z_/0-9]+(?:\.py)?)`", (ROOT / "docs/architecture.md").read_text("utf-8")
    )
    assert len(named) > 10 and [path for path in named if not (ROOT / path).exists()] == []
