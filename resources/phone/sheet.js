// The Sheet tab, and the little that a player can set.

import { applyTheme, recall, remember } from "./device.js";
import { el } from "./dom.js";
import { chip, section } from "./parts.js";

const THEMES = { "": "Automatic", dark: "Dark", light: "Light" };

export function sheetTab(state) {
  const { me } = state;
  return el(
    "main",
    { key: "sheet" },
    me.subtitle && el("p.subtitle", {}, me.subtitle),
    me.sections.map(({ title, entries }) => section(title, el("ul.list", {}, entries.map(entry)))),
    section("This phone", themes(state), leave(state)),
  );
}

function entry({ name, figure, text }) {
  return el(
    "li.entry",
    {},
    (name || figure) && el("div.spread", {}, el("b", {}, name), el("span.figure", {}, figure)),
    text && el("p.prose", {}, text),
  );
}

function themes(state) {
  const each = Object.entries(THEMES).map(([theme, label]) =>
    chip(label, theme === (recall("theme") ?? ""), () => {
      remember("theme", theme);
      applyTheme();
      state.changed();
    }),
  );
  return el("div.chips", { role: "group", "aria-label": "Theme" }, each);
}

function leave(state) {
  const onclick = () => state.connection.send({ type: "leave" });
  return el("button.quiet", { onclick, disabled: state.seat.locked }, "Play another character");
}
