"""Phones in Chromium, on an origin that is not a secure context."""

import pytest
from playwright.sync_api import expect

from gmdesk.games.registry import PLUGINS
from gmdesk.storage.savefile import picture_key
from rules.shared.editing import Portray
from tests import images
from tests.games.sevens import SevensPlugin
from tests.phones.serving import until

PNG = images.png()
HOSTILE = "<img src=x onerror=alert(1)>"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def press(served, page):
    """The main button, or a card's first option."""
    before = served.campaign.table
    page.locator(".buttons .primary:enabled, .buttons:not(:has(.primary)) .option:enabled").first.tap()
    until(lambda: served.campaign.table is not before)
    is_current(served, page)


def is_current(served, page):
    revision = served.call(lambda: served.hosting.dispatcher.revision)
    expect(page.locator("#app")).to_have_attribute("data-revision", revision)
    expect(page.locator(".dock")).to_have_attribute("aria-busy", "false")


def answer_cards(served, phones):
    while cards := served.view().cards:
        page = phones[served.view().name_of(cards[0].who)]
        is_current(served, page)
        expect(page.locator(".whose")).to_contain_text("A card waits for you")
        press(served, page)


FIGHTS = {
    "d4": (["pc Ann forceful=2", "pc Bo forceful=2", "pc Cy forceful=2", "foe Rat hp=4"], "call agile who=Bo"),
    "cypher": (
        [*(f"pc {name} type=warrior" for name in ("Ann", "Bo", "Cy")), "foe Rat level=1 health=12"],
        "call speed who=Bo against=Rat",
    ),
}


@pytest.mark.parametrize("game", FIGHTS)
def test_three_phones_win_a_fight(table, phone, game):
    lines, foes_move = FIGHTS[game]
    served = table(game, *lines, sample=False)
    phones = {name: phone(served, name) for name in ("Ann", "Bo", "Cy")}
    served.run("start")
    answer_cards(served, phones)
    while served.campaign.table.standing_foes():
        page = phones.get(served.campaign.table.active.name)
        if not page:
            served.run(foes_move, "next")
            answer_cards(served, phones)
            continue
        is_current(served, page)
        expect(page.locator(".whose")).to_have_text("Your turn")
        expect(page.locator(".primary")).to_have_text("Attack Rat")
        press(served, page)
        answer_cards(served, phones)
        if served.campaign.table.standing_foes():
            expect(page.locator(".primary")).to_have_text("End my turn")
            press(served, page)
    for page in phones.values():
        tap(page, "Table")
        expect(page.locator(".combatant", has_text="Rat")).to_contain_text("defeated")


def test_a_third_game_plays_with_real_dice(table, phone, monkeypatch):
    monkeypatch.setitem(PLUGINS, SevensPlugin.id, SevensPlugin())
    served = table(SevensPlugin.id, "pc Ann", "foe Wolf health=3", "start", sample=False)
    ann = phone(served, "Ann")
    for name in ("My dice", "6", "5", "Attack: Wolf"):
        tap(ann, name)
    expect(ann.locator(".die")).to_have_text(["6", "5"])


def test_a_phone_comes_back_to_its_seat_after_an_outage_a_reload_and_a_restart(table, phone):
    served = table("d4", "turn Bryn")
    bryn = phone(served, "Bryn")
    bryn.context.set_offline(True)
    expect(bryn.locator(".trouble")).to_contain_text("No connection")
    expect(bryn.locator(".primary")).to_be_disabled()
    until(lambda: served.seats()["Bryn"] == "not connected")
    served.run("condition Bryn Soaked")
    bryn.context.set_offline(False)
    expect(bryn.locator("header")).to_contain_text("Soaked")
    bryn.reload()
    expect(bryn.locator("header")).to_contain_text("Soaked")
    served.stop()
    expect(bryn.locator(".trouble")).to_be_visible()
    served.start()
    is_current(served, bryn)
    press(served, bryn)


def test_a_tap_whose_answer_is_lost_on_a_dead_connection_rolls_once(table, phone):
    served = table("d4", "turn Bryn")
    bryn = phone(served, "Bryn")
    is_current(served, bryn)
    bryn.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (text.includes('"push"')) {
                this.onmessage = null;
                WebSocket.prototype.send = send;
            }
            send.call(this, text);
        };
    }""")
    press(served, bryn)
    assert served.view().roll.serial == 1
    expect(bryn.locator(".refusal")).to_have_count(0)


def test_refusals_reach_the_player_in_words(table, phone):
    served = table("d4")
    bryn = phone(served, "Bryn")
    bryn.get_by_role("combobox", name="Foe").select_option(label="Goblin 1")
    served.run('damage "Goblin 1" 9')
    expect(bryn.locator(".note")).to_contain_text("fallen or gone")
    tap(bryn, "Goblin 2")
    is_current(served, bryn)
    for name in ("My dice", "1", "1", "1", "1", "Attack Goblin 2"):
        tap(bryn, name)
    expect(bryn.locator(".refusal")).to_be_visible()
    expect(bryn.locator(".entered b")).to_have_text("1 1 1 1")
    served.call(served.hosting.dispatcher.lock, True)
    tap(bryn, "Sheet")
    expect(bryn.locator("header")).to_contain_text("locked")
    served.call(served.hosting.dispatcher.free, served.id_of("Bryn"))
    expect(bryn.locator("main")).to_contain_text("The GM has freed Bryn’s seat")
    served.call(served.hosting.make_new_code)
    expect(bryn.locator("main")).to_contain_text("no longer in use")
    assert served.view().roll is None


def test_a_stranger_needs_the_code(table, phone):
    served = table("d4")
    phone(served, "Bryn")
    page = phone(served, address=served.hosting.address.replace("table.test", "other.test"))
    expect(page.locator("body")).to_contain_text("Use the address")
    opens = """(address) => new Promise((resolve) => {
        Object.assign(new WebSocket(address), { onopen: () => resolve(true), onerror: () => resolve(false) });
    })"""
    socket = f"{served.hosting.address.replace('http', 'ws')}/socket"
    page.goto("about:blank")
    assert not page.evaluate(opens, socket)
    page.goto(f"http://{served.hosting.short_address}/wrong")
    assert page.evaluate(opens, socket)
    page.get_by_label("Code").fill(f"{(int(served.hosting.code.replace(' ', '')) + 1) % 10**6:06}")
    tap(page, "Join")
    expect(page.locator(".refusal")).to_have_text("That is not the code.")
    page.get_by_label("Code").fill(served.hosting.code)
    tap(page, "Join")
    expect(page.locator(".seat", has_text="Bryn")).to_contain_text("On another phone")


def test_names_and_notes_stay_text_and_every_tab_fits(table, phone):
    note = f"`{HOSTILE}` **Come** ![](http://other.test/a.png) {'w' * 200} %%A trap.%%"
    served = table("cypher", f'set Tor name="{HOSTILE}"', f'page Letter text="{note}" shown=yes')
    page = phone(served, HOSTILE, theme="light")
    for tab in ("Sheet", "Table", "Log", "Play", "Handouts"):
        tap(page, tab)
        assert page.locator("main").evaluate("(main) => main.scrollWidth") <= 360
        expect(page.locator("img")).to_have_count(0)
    page.locator(".handout").tap()
    expect(page.locator("article")).to_contain_text(HOSTILE)
    expect(page.locator("article strong")).to_have_text("Come")
    expect(page.locator("article img")).to_have_count(0)
    assert "trap" not in page.content()


def test_open_clocks_and_links_between_shown_pages(table, phone):
    clocks = ("progress Alarm of=6 by=2", "progress Betrayal of=4 hidden=yes")
    pages = ("page Weir text=Wet. shown=yes", 'page Mill text="See [[Weir]]." shown=yes')
    served = table("d4", *clocks, *pages)
    page = phone(served, "Bryn")
    tap(page, "Table")
    expect(page.locator("main")).to_contain_text("Alarm")
    assert "Betrayal" not in page.content()
    tap(page, "Handouts")
    page.locator(".handout", has_text="Mill").tap()
    page.locator("article .link").tap()
    expect(page.locator("article")).to_contain_text("Wet.")
    served.run("page Weir text=Dry.")
    expect(page.locator("article")).to_contain_text("Dry.")
    page.go_back()
    expect(page.locator("article")).to_contain_text("See Weir")
    page.go_back()
    expect(page.locator(".handout")).to_have_count(2)


CYPHER = ("start", "rollall dice=18,17,16,15")


def test_after_a_roll_its_arithmetic_is_in_view_and_the_main_button_ends_the_turn(table, phone):
    served = table("cypher", "xp 1", *CYPHER)
    tor = phone(served, "Tor")
    for name in ("Wolf 1", "Move closer to Wolf 1", "Ogre", "My dice", "4", "Attack Ogre"):
        tap(tor, name)
    expect(tor.locator(".told:has(.die) .hint")).to_contain_text("d20 4 + 2 effort")
    expect(tor.locator(".buttons button")).to_have_text(["My dice", "Reroll Tor’s attack on Ogre, 1 XP", "End my turn"])
    press(served, tor)
    served.run("turn Tor")
    expect(tor.locator(".primary")).to_have_text("Attack Ogre")
    tap(tor, "End my turn")
    until(lambda: served.campaign.table.active.name == "Ila")


def test_a_pick_leaves_the_rare_options_tucked_away(table, phone):
    served = table("cypher")
    tor = phone(served, "Tor")
    tap(tor, "3")
    is_current(served, tor)
    expect(tor.locator(".field .label")).to_have_text(["Foe", "Weapon", "Effort"])


def test_long_news_is_not_cut(table, phone):
    page = phone(table("d4", f"log {'The river rises. ' * 15} public=yes"), "Bryn")
    expect(page.locator(".elsewhere")).to_contain_text("The river rises.")
    expect(page.locator(".elsewhere")).to_be_in_viewport(ratio=1)


def test_the_bar_tells_of_initiative_and_an_ally_who_is_up_is_in_view(table, phone):
    served = table("cypher", "foe Guard level=3 ally=yes", "start", "answer dice=2")
    tor = phone(served, "Tor")
    expect(tor.locator(".whose")).to_have_text("Rolling for initiative")
    served.run("rollall dice=3,4,5")
    expect(tor.locator(".whose")).to_contain_text("Guard’s turn")
    expect(tor.get_by_role("button", name="Guard")).to_be_in_viewport(ratio=1)


def test_a_double_tap_does_not_end_the_turn(table, phone, monkeypatch):
    monkeypatch.setattr("rules.views.seat.HOLD_SECONDS", 60)
    served = table("d4", "turn Bryn")
    bryn = phone(served, "Bryn")
    for name in ("My dice", "4", "4", "Attack Mill Troll"):
        tap(bryn, name)
    expect(bryn.get_by_role("button", name="End my turn")).to_have_class("primary")
    expect(bryn.locator(".primary")).to_be_disabled()


NO_SOCKETS = {
    "throws": "window.WebSocket = function () { throw new Error('The operation is insecure.'); };",
    "closes": "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } send() {} close() {} };",
}


@pytest.mark.parametrize("how", NO_SOCKETS)
def test_a_phone_that_refuses_websockets_plays_over_plain_requests(table, phone, how):
    served = table("d4", "turn Bryn")
    bryn = phone(served, "Bryn", script=NO_SOCKETS[how])
    press(served, bryn)
    bryn.context.set_offline(True)
    expect(bryn.locator(".trouble")).to_be_visible()
    served.run("condition Bryn Soaked")
    bryn.context.set_offline(False)
    expect(bryn.locator("header")).to_contain_text("Soaked")


def test_thirty_long_pages_hold_up_no_slow_phone_and_a_lost_picture_comes_again(table, phone):
    words = " ".join(f"*word* {number}" for number in range(1500))
    served = table("d4", *(f'page Tale{number} text="{words}" shown=yes' for number in range(30)))
    bryn = phone(served)
    slow = {"offline": False, "latency": 20, "downloadThroughput": 125_000, "uploadThroughput": 125_000}
    bryn.context.new_cdp_session(bryn).send("Network.emulateNetworkConditions", slow)
    frames = []
    bryn.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    bryn.reload()
    bryn.locator(".seat", has_text="Bryn").tap()
    tap(bryn, "Handouts")
    tap(bryn, "Tale7")
    expect(bryn.locator("article")).to_contain_text("word 1499")
    assert 0 < sum(map(len, frames)) < 50_000
    bryn.route("**/pictures/**", lambda route: route.abort(), times=1)
    portray = Portray(who=served.campaign.table.roster[1], key=picture_key(PNG))
    served.call(lambda: served.campaign.do(portray, pictures=[PNG]))
    expect(bryn.locator("header img")).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.parametrize("size", [(360, 560), (740, 340)])
def test_the_buttons_and_the_tabs_are_in_view_on_a_small_screen(table, phone, size):
    served = table("cypher", "xp 1", "item Tor Lantern text=Bright.", *CYPHER)
    tor = phone(served, "Tor", size=size)

    def all_are_in_view(count):
        expect(tor.locator(".dock button, .end")).to_have_count(count)
        for button in tor.locator(".dock button, .end, nav button").all():
            expect(button).to_be_in_viewport(ratio=0.99)

    all_are_in_view(3)
    sizes = tor.locator("select").evaluate_all("(all) => all.map((one) => getComputedStyle(one).fontSize)")
    assert set(sizes) == {"16px"}
    tor.locator(".dock .own-dice").tap()
    all_are_in_view(23)
    served.run("attack Tor Ogre dice=20")
    expect(tor.get_by_role("button", name="Act again")).to_be_visible()
    all_are_in_view(tor.locator(".dock button").count())


def test_a_player_writes_notes_and_pays(table, phone):
    served = table("d4", "set Bryn money=120")
    bryn = phone(served, "Bryn")
    bryn.get_by_label("More to do").select_option("pay")
    bryn.get_by_role("textbox", name="Coins").fill("75")
    tap(bryn, "Pay 75 coins")
    expect(bryn.locator(".news")).to_contain_text("Bryn pays 75 coins")
    tap(bryn, "Sheet")
    bryn.get_by_label("My own notes").fill(HOSTILE)
    bryn.reload()
    tap(bryn, "Sheet")
    tap(bryn, "Save my notes")
    expect(bryn.get_by_role("button", name="Save my notes")).to_have_count(0)
    bryn.reload()
    tap(bryn, "Sheet")
    expect(bryn.get_by_label("My own notes")).to_have_value(HOSTILE)


def test_a_new_page_is_announced_until_it_is_read(table, phone):
    served = table("d4")
    bryn = phone(served, "Bryn")
    dot = bryn.locator("nav .marked", has_text="Handouts")
    served.run("page Dream text=Drowning. shown=yes to=Bryn")
    expect(dot).to_be_visible()
    bryn.locator(".handout", has_text="for your eyes").tap()
    expect(bryn.locator("article")).to_contain_text("Drowning.")
    bryn.reload()
    expect(bryn.locator(".pages")).to_be_visible()
    expect(dot.or_(bryn.locator(".handout"))).to_have_count(0)
    served.run("page Sign text=Stop. shown=yes")
    expect(dot).to_be_visible()


def test_the_play_tab_tells_all_of_what_happened_beside_the_players_own_lines(table, phone):
    served = table("d4", "pc Ann", "foe Rat", "foe Imp", "start", "condition Ann wet rounds=3", sample=False)
    page = phone(served, "Ann")
    served.run("damage Rat,Imp 99")
    expect(page.locator(".news")).to_contain_text("Rat is defeated")
    expect(page.locator(".news")).to_contain_text("Imp is defeated")
    served.run("end")
    is_current(served, page)
    expect(page.locator(".told.own").first).to_have_text("wet ends for Ann.")
    expect(page.locator(".told.elsewhere")).to_contain_text("The fight")
    expect(page.locator(".told.elsewhere")).not_to_contain_text("wet")


def test_a_real_die_outlasts_a_pick_and_has_the_only_button_for_its_roll(table, phone):
    served = table("cypher", "xp 1", *CYPHER)
    tor = phone(served, "Tor")
    tor.locator(".dock .own-dice").tap()
    for name in ("4", "Wolf 1", "Ogre"):
        tap(tor, name)
        is_current(served, tor)
    expect(tor.locator(".entered b")).to_have_text("4")
    press(served, tor)
    assert [die.face for die in served.campaign.table.last_roll.dice] == [4]
    expect(tor.locator(".pad")).to_have_count(0)
    tap(tor, "My dice")
    expect(tor.get_by_role("button", name="Reroll")).to_have_count(1)
    expect(tor.locator(".said")).to_be_empty()
