// The Table tab, with the order, the zones and the clocks, and the Log tab.

import { el } from "./dom.js";
import { empty, line, meters, portrait, section, tags } from "./parts.js";

const MOVE = "go";

export function tableTab(state) {
  const { view } = state;
  const inOrder = view.order.map((who) => state.find(who));
  const others = view.combatants.filter((one) => !view.order.includes(one.id));
  const list = (title, all) => all.length > 0 && section(title, el("ul.list", {}, all.map((one) => row(state, one))));
  return el(
    "main",
    { key: "table" },
    view.progress.length > 0 && section("Clocks", el("ul.list", {}, view.progress.map(clock))),
    view.zones.length > 0 && !view.map?.feet && section("Zones", zones(state)),
    list(`Round ${view.round}`, inOrder),
    list(inOrder.length ? "Also here" : "Who is here", others),
    view.goal && section("Goal", el("p.goal", {}, view.goal)),
    el("p.hint", {}, view.time),
  );
}

function row(state, one) {
  const place = { [state.view.next]: "next", [state.view.turn]: "now" }[one.id];
  const aim = () => {
    state.tab = "play";
    state.press({ type: "tap", who: one.id });
  };
  return el(
    "li.combatant",
    { key: one.id, class: one.out ? "out" : "", "aria-current": place === "now" },
    portrait(one),
    el(
      "div.about",
      {},
      el(
        "div.spread",
        {},
        el("b", {}, one.name),
        el("span.figure", {}, [one.side === "ally" && "ally", one.looks, place].filter(Boolean).join(" · ")),
      ),
      one.meters.length > 0 && meters(one.meters),
      tags(one.tags),
    ),
    one.side === "foe" && !one.out && !state.isLocked && el("button.quiet", { onclick: aim, "aria-label": `Aim at ${one.name}` }, "Aim"),
  );
}

// A tap on a neighbouring zone sets up the move, which the player then confirms with its cost in view.
function zones(state) {
  const { view, me } = state;
  const present = view.combatants.filter((one) => !["fled", "defeated"].includes(one.looks) && !one.absent);
  const canMove = !state.isLocked && state.screen.pages.some((page) => page.value === MOVE);
  const each = view.zones.map((zone) => {
    const names = present.filter((one) => one.zone === zone).map((one) => {
      return el("span.token", { class: one === me ? "me" : one.side }, one.name);
    });
    const onclick = () => {
      state.tab = "play";
      state.press({ type: "tap", who: me.id });
      state.press({ type: "open", page: MOVE, picks: { zone: String(zone) } });
    };
    const isNear = canMove && Math.abs(zone - me.zone) === 1;
    const distance = view.distances[Math.min(Math.abs(zone - me.zone), view.distances.length - 1)];
    const name = view.zone_names.find((one) => one.number === zone)?.name;
    const move = isNear && el("button.quiet", { onclick }, "Move here");
    return el("li.zone", { key: zone }, el("span.label", {}, name && el("b", {}, name), distance), el("div.chips", {}, names), move);
  });
  return el("ul.list", {}, each);
}

function clock({ name, filled, of }) {
  const segments = Array.from({ length: of }, (_, place) => el("span", { class: place < filled ? "filled" : "" }));
  return el(
    "li.entry",
    {},
    el("div.spread", {}, el("b", {}, name), el("span.figure", {}, `${filled} of ${of}`)),
    el("div.segments", {}, segments),
  );
}

export function logTab({ view }) {
  const entries = view.log.map(({ text, detail }) =>
    el("li.entry", {}, el("p", {}, line(text)), detail.length > 0 && el("p.hint", {}, line(detail))),
  );
  const log = entries.length ? el("ul.list", {}, entries.reverse()) : empty("Nothing has happened yet.");
  return el("main", { key: "log" }, section("Latest first", log));
}
