"""Pages that differ only in their secret words give the same screen, the same bytes to a phone, and the same print."""

import random
from pathlib import Path

import msgspec

from gmdesk.games.registry import open_campaign
from gmdesk.model.player_gateway import PlayerGateway
from gmdesk.printing import notebook
from gmdesk.printing.look import PLAIN
from rules.campaign.notebook import handouts, pages
from rules.core.notebook import Page
from rules.core.table import Table
from tests.driving import settle
from tests.players.test_screen import opened
from tests.printing import reading

SECRETS = Path(__file__).parents[1] / "inputs" / "pages" / "secrets"

# {S} is any secret Markdown, {L} one line of it, {W} a secret name, and {P} public words.
WORDS = (
    *("open words", "**bold {P}**", "*slant*", "==lit==", "~~gone~~", "`code`", "50%", "a <b> tag", "[[Weir]]"),
    *("%%{L}%%", "<!-- {L} -->", '<span class="secret">{L}</span>', "`a %%{W}%%`", "`a%%{W}`", "`/call {W} 9`"),
    *(
        "[[{W}|a man]]",
        "[[{W}\\|a [big] man]]",
        "[[{W}/Oswin#{W}]]",
        '[a man]({W}.md "{W}")',
        "[a site](https://{W}.test)",
    ),
    *("![[{W}.png]]", "![{W}]({W}.png)", "![[{W}]]", "[[{W}.pdf]]", "[![{W}]({W}.png)]({W}.md)", '<img src="{W}.png">'),
)
BLOCKS = (
    *("{P}", "{P}\n{P}", "## {P}", "- {P}\n- {P}\n  - {P}", "1. {P}\n2. %%{L}%%\n3. {P}", "- [x] {P}", "---"),
    *(
        "> {P}\n> {P}",
        "> [!tip] {P}\n> {P}",
        "| {P} | {P} |\n|-|-|\n| {P} | {P} |",
        "```\ncode %%{W}%%\n%% {W}\n%% {W}\n```",
    ),
    *("%%\n{S}\n%%", "{P} %%{L}\n{S}\n%% {P}", "<!--\n{S}\n-->", '<section class="secret">\n\n{S}\n\n</section>'),
    *("> [!secret]- {L}\n> {L}\n>\n> - {L}", "> {P}\n>\n> > [!gm]\n> > {L}", "[a man][1]\n\n[1]: {W}.md"),
)
SECRET_LINES = ("{W}", "{W} {W}.", "**{W}", "{W}* ]] {W}", "[[{W}", "{W} | {W}", "`{W}`", "[{W}]({W}", "==", "![[{W}]]")
SECRET_BLOCKS = ("{L}", "# {L}", "1. {L}\n2. {L}", "> {L}", "{L}\n\n{L}", "```\n{L}\n```", "| {L} |\n|-|", "[1]: {W}")


def random_page(seed, secret_seed):
    public, secret = random.Random(seed), random.Random(secret_seed)
    fillers = {
        "P": lambda: " ".join(public.choices(WORDS, k=public.randint(1, 3))),
        "S": lambda: secret.choice(SECRET_BLOCKS),
        "L": lambda: secret.choice(SECRET_LINES),
        "W": lambda: "HUSH" + "x" * secret.randrange(9),
    }

    def filled(pattern):
        first, *rest = pattern.split("{")
        return first + "".join(filled(fillers[part[0]]()) + part[2:] for part in rest)

    front = public.choice(["", "---\nkiller: {W}\n---\n"])
    text = filled(front + "\n\n".join(["PUBLIC", *public.choices(BLOCKS, k=6), "PUBLIC"]))
    return text.replace("\n", public.choice(["\n", "\r\n", "\r"]))


def test_twin_pages_are_one_tree():
    table = Table(pages={2: Page(id=2, name="Weir", text="Wet.", shown=1)})
    for seed in range(250):
        one, other = (Page(id=1, name="Mill", text=random_page(seed, twin)) for twin in (seed, -seed - 1))
        read = handouts.preview(table, one)
        assert read == handouts.preview(table, other), (one.text, other.text)
        assert "HUSH" not in repr(read) and "PUBLIC" in repr(read), one.text


def test_twin_pages_look_the_same_on_the_screen_a_phone_and_paper(window):
    main = window("d4", "page Weir text=Wet. shown=yes")
    screen, campaign = opened(main), main.desk.campaign

    def given(text):
        campaign.do(pages.WritePage(page="Mill", text=text, shown=True))
        settle()
        paper = notebook.page(campaign, pages.named(campaign.table, "Mill"), PLAIN)
        sent = msgspec.json.encode(PlayerGateway(campaign).page("Mill"))
        return screen.pages.grab().toImage(), screen.pages.reader.toHtml(), sent, paper

    for seed in range(8):
        one = given(random_page(seed, 1))
        assert one == given(random_page(seed, 2)) and "PUBLIC" in one[1]
    assert "PUBLIC" in reading.text(one[3]) and "HUSH" not in reading.text(one[3])


def test_notes_as_people_keep_them_hold_their_secrets(campaign_file, gmdesk, qapp):
    path = campaign_file("d4")
    gmdesk("import", path, "--notebook", SECRETS)
    with open_campaign(path) as played:
        assert len(played.table.pages) == 10
        for page in played.table.pages.values():
            played.run(f"page {page.name} shown=yes")
            printed = reading.text(notebook.page(played, page, PLAIN))
            for told in (repr(PlayerGateway(played).page(page.name)), printed):
                assert told.count("PUBLIC") == 2 and "SECRET" not in told, page.name
