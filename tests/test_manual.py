"""The manual is current, and its examples work."""

import re
import shlex
from pathlib import Path

from docs import pages
from gmdesk.games.cypher.catalogue import load_catalogue
from tests.importing.samples import imported, written

ROOT = Path(__file__).resolve().parent.parent
PAGES = (ROOT / "README.md", *ROOT.glob("docs/*.md"))


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_generated_pages_are_current():
    for name, text in pages.generated().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run: python3 packaging/bootstrap.py docs"


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.*)", prose)}


def links(page):
    for target in re.findall(r"(?:\]\(|src=\")([^)\"]+)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in links(page):
            assert path.exists(), f"{page.name}: {path.name}"
            assert not anchor or anchor in anchors(path), f"{page.name}: {path.name}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert {*ROOT.glob("docs/*.md"), *ROOT.glob("docs/pictures/*.png")} - linked == set()


def test_the_written_pages_stay_short():
    generated = pages.generated()
    written_pages = [page for page in PAGES if page.name not in generated]
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in written_pages) < 16_000


def test_a_list_in_a_rule_is_a_list_in_the_manual():
    assert "\n  - 17: +1 damage.\n  - 18: +2 damage.\n" in pages.generated()["rules-cypher.md"]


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
