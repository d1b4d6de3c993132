// The Sheet tab, and the little that a player can set.

import { applyTheme, recall, remember } from "./device.js";
import { el } from "./dom.js";
import { chip, section } from "./parts.js";

const MOST_NOTES = 4000;
const THEMES = { "": "Automatic", dark: "Dark", light: "Light" };

export function sheetTab(state) {
  const { me } = state;
  return el(
    "main",
    { key: "sheet" },
    me.subtitle && el("p.subtitle", {}, me.subtitle),
    state.own.sections.map(({ title, entries }) => section(title, el("ul.list", {}, entries.map(entry)))),
    state.own.notes && section("Notes", el("p.prose.goal", {}, state.own.notes)),
    section("My own notes", ownNotes(state)),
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

// What is typed stays on the phone until the server has kept it.
function ownNotes(state) {
  const text = state.notes?.text ?? state.own.player_notes;
  const oninput = ({ target }) => state.draftNotes({ text: target.value });
  const save = () => {
    state.notes = { text, isSent: true };
    state.connection.send({ type: "write", notes: text });
  };
  const placeholder = "Only you and the GM can read these.";
  return [
    el("textarea", { "aria-label": "My own notes", placeholder, rows: 5, maxlength: MOST_NOTES, value: text, oninput }),
    state.notes?.refusal && el("p.refusal", { role: "alert" }, state.notes.refusal),
    state.notes && el("button.primary", { disabled: state.connection.status !== "online", onclick: save }, "Save my notes"),
  ];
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
