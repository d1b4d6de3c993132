// Chooses the screen, and draws it after every change.

import { applyTheme } from "./device.js";
import { draw, el } from "./dom.js";
import { handoutsTab } from "./handouts.js";
import { codeScreen, seatScreen, waitingScreen } from "./joining.js";
import { icon, meters, portrait, tags } from "./parts.js";
import { playTab } from "./play.js";
import { DONE } from "./request.js";
import { sheetTab } from "./sheet.js";
import { State } from "./state.js";
import { logTab, tableTab } from "./table.js";

const TABS = {
  play: { label: "Play", draw: playTab },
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
  document.title = [call(), state.me?.name, "gmdesk"].filter(Boolean).join(" · ");
}

function screen() {
  if (state.connection.status === "refused") return codeScreen(state);
  if (!state.view) return waitingScreen("Looking for the table…");
  if (state.view.showing.blank) return waitingScreen("The GM will be right back.");
  if (!state.me) return seatScreen(state);
  return [header(state.me), TABS[state.tab].draw(state), navigation()];
}

function call() {
  if (state.ownCards.length) return "The GM is waiting for you";
  return state.isMyTurn ? "Your turn" : "";
}

function whoseTurn() {
  const { round, turn, next, time, fighting } = state.view;
  if (!round) return fighting ? "Rolling for initiative" : time;
  const active = state.find(turn);
  const lead = next === state.me.id ? "You are next" : `Round ${round}`;
  return active ? `${lead} · ${active.name} is up` : lead;
}

function header(me) {
  const calling = call();
  const answer = () => {
    state.tab = "play";
    state.startAfresh();
  };
  const done = !state.ownCards.length && !state.isLocked && me.pages.find((page) => page.value === DONE);
  const finish = () => {
    state.tab = "play";
    state.draft.open(me.id, done.value);
  };
  return el(
    "header",
    {},
    el("div.identity", {}, portrait(me), el("h1", {}, me.name), tags(me.tags)),
    meters(me.meters),
    el(
      "div.turn",
      { role: "status", class: calling && "calling" },
      calling ? el("button.call", { onclick: answer }, calling) : el("span", {}, whoseTurn()),
      done && el("button.done", { onclick: finish }, done.label),
    ),
  );
}

function navigation() {
  const { text, picture } = state.view.showing;
  const marked = { play: call(), handouts: text || picture || state.handouts.some((page) => page.on_screen) };
  const buttons = Object.entries(TABS).map(([tab, { label }]) =>
    el(
      "button",
      {
        key: tab,
        "aria-current": tab === state.tab,
        class: marked[tab] && tab !== state.tab ? "marked" : "",
        onclick: () => state.set({ tab, reading: null }),
      },
      icon(tab),
      label,
    ),
  );
  return el("nav", {}, buttons);
}

applyTheme();
redraw();
state.connection.start();
