// Chooses the screen, and draws it after every change.

import { applyTheme } from "./device.js";
import { draw, el } from "./dom.js";
import { handoutsTab, hasNews } from "./handouts.js";
import { codeScreen, seatScreen, waitingScreen } from "./joining.js";
import { mapTab } from "./map.js";
import { icon, meters, portrait, tags } from "./parts.js";
import { playTab } from "./play.js";
import { sheetTab } from "./sheet.js";
import { State } from "./state.js";
import { logTab, tableTab } from "./table.js";

const TABS = {
  play: { label: "Play", draw: playTab },
  map: { label: "Map", draw: mapTab },
  sheet: { label: "Sheet", draw: sheetTab },
  table: { label: "Table", draw: tableTab },
  handouts: { label: "Handouts", draw: handoutsTab },
  log: { label: "Log", draw: logTab },
};
const TROUBLES = {
  offline: "No connection. Trying again…",
  full: "The table has as many phones as it takes. Trying again…",
};

const app = document.getElementById("app");
const state = new State(redraw);

function redraw() {
  const trouble = TROUBLES[state.connection.status];
  draw(app, [trouble && el("p.trouble", { role: "alert" }, trouble), screen()]);
  app.dataset.status = state.connection.status;
  app.dataset.revision = state.revision;
  const call = state.me && state.screen?.calling && state.screen.status;
  document.title = [call, state.me?.name, "gmdesk"].filter(Boolean).join(" · ");
}

function screen() {
  if (state.connection.status === "refused") return codeScreen(state);
  if (!state.view || state.connection.status === "connecting") return waitingScreen("Looking for the table…");
  if (state.view.showing.blank) return waitingScreen("The GM will be right back.");
  if (!state.me) return seatScreen(state);
  if (!state.play || !state.own) return waitingScreen("Taking your seat…");
  if (state.tab === "map" && !state.view.map) state.tab = "play";
  return [header(state.me), TABS[state.tab].draw(state), navigation()];
}

function header(me) {
  const { status, calling, buttons } = state.screen;
  const end = buttons.findIndex((button) => button.look === "end");
  return el(
    "header",
    {},
    el("div.identity", {}, portrait(me), el("h1", {}, me.name), tags(me.tags)),
    meters(me.meters),
    el(
      "div.turn",
      { class: calling ? "calling" : "" },
      el("button.whose", { role: "status", onclick: () => state.turnTo("play") }, status),
      end >= 0 && el("button.end", { disabled: !state.isReady, onclick: () => state.push(end) }, buttons[end].label),
    ),
    state.isLocked && el("p.locked", {}, "The GM has locked the phones. You can still read."),
  );
}

function navigation() {
  const marked = { play: state.screen.calling, map: state.isPointing, handouts: hasNews(state) };
  const offered = Object.entries(TABS).filter(([tab]) => tab !== "map" || state.view.map);
  const buttons = offered.map(([tab, { label }]) =>
    el(
      "button",
      {
        key: tab,
        "aria-current": tab === state.tab,
        class: marked[tab] && tab !== state.tab ? "marked" : "",
        onclick: () => state.turnTo(tab),
      },
      icon(tab),
      label,
    ),
  );
  return el("nav", {}, buttons);
}

addEventListener("popstate", (event) => state.follow(event.state?.reading ?? null));
applyTheme();
redraw();
state.connection.start();
