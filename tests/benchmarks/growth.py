"""Whether ten times the size costs about ten times the time."""

import json
import time

from gmdesk.games.registry import (
    create_campaign,
    open_campaign,
    readers,
)
from gmdesk.importing.plan import Plan
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.widgets.page_html import PageHtml
from gmdesk.widgets.page_reader import PageReader
from rules.campaign.notebook.additions import Additions, AddToNotebook
from rules.campaign.notebook.pages import WritePage
from rules.core.notebook import Page
from rules.core.table import Foe
from tests.benchmarks.fixtures import application

SMALL, LARGE = 50, 500


def reveal(campaign, size):
    for _ in range(size // SMALL):
        campaign.run(f"foe Goblin hp=2 count={SMALL} hidden=yes")
    names = ",".join(foe.name for foe in campaign.table.every(Foe))
    return lambda: campaign.run(f'reveal "{names}"')


def import_namesakes(campaign, size):
    path = campaign.path.with_suffix(".json")
    path.write_text(json.dumps({"gmdesk": 1, "characters": [{"name": "Ann", "notes": str(n)} for n in range(size)]}))
    return lambda: Plan.of(campaign.scene(), readers(campaign.game), [path]).carry_out(campaign)


def edit_among_shown(campaign, size):
    """Until the players have the list of pages, and the edited one."""
    text = "The **wheel** turns past the [[Page 1]]. %%Oswin turns it.%%\n\n" * 100
    shown = tuple(Page(name=f"Page {number}", text=f"{number} {text}", shown=1) for number in range(size))
    campaign.do(AddToNotebook(additions=Additions(pages=shown)))
    gateway = PlayerGateway(campaign)
    gateway.view()
    return lambda: (campaign.run(f'page "Page 0" add={time.time()}'), gateway.view(), gateway.page("Page 0"))


def read_a_list(campaign, size):
    """Until it is laid out on a screen."""
    application()
    campaign.do(WritePage(page="List", text=f"{time.time()}\n" + "- an item\n" * size * 28, shown=True))
    reader = PageReader("", bytes)

    def work():
        reader.show_html(PageHtml().blocks(PlayerGateway(campaign).page("List")), 12)
        reader.document().size()

    return work


def seconds(folder, prepare, size):
    runs = []
    for run in range(5):
        create_campaign(path := folder / f"{prepare.__name__} {size} {run}.gmdesk", "d4")
        with open_campaign(path) as campaign:
            campaign.run("pc Bo")
            campaign.run("wait 1")
            work = prepare(campaign, size)
            started = time.perf_counter()
            work()
            runs.append(time.perf_counter() - started)
    return min(runs)


def measure(folder):
    cases = {
        "Revealing 500 hidden foes": reveal,
        "Importing 500 characters of one name": import_namesakes,
        "One edit among 500 shown pages": edit_among_shown,
        "Drawing a page that is one list of 14,000 items": read_a_list,
    }
    for what, prepare in cases.items():
        small, large = seconds(folder, prepare, SMALL), seconds(folder, prepare, LARGE)
        figure = f"{large * 1000:.0f} ms ({large / small:.1f} ×)"
        yield what, figure, f"{small * 1000:.1f} ms for a tenth", "about 10 ×", large / small <= 13
