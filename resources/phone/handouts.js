// What the GM is showing now, and the notebook's pages that have been shown.

import { el } from "./dom.js";
import { drawPage } from "./page.js";
import { empty, picture, section } from "./parts.js";

export function onShow(state) {
  const page = state.handouts.find((one) => one.on_screen);
  return [passing(state), page && pageButton(state, page)];
}

function passing({ view }) {
  const { text, picture: key } = view.showing;
  if (!text && !key) return null;
  return el("div.shown", {}, key && picture("img", key, "The GM's handout"), text && el("p.prose", {}, text));
}

function pageButton(state, { name, on_screen }) {
  const onclick = () => state.set({ tab: "handouts", reading: name });
  return el("button.handout", { key: name, onclick }, el("b", {}, name), on_screen && el("span.tag.accent", {}, "on show"));
}

export function handoutsTab(state) {
  const page = state.handouts.find((one) => one.name === state.reading);
  if (page) {
    const back = el("button.option", { onclick: () => state.set({ reading: null }) }, "All handouts");
    const article = el("article", {}, el("h1.name", {}, page.name), drawPage(page.body, (reading) => state.set({ reading })));
    return [el("main", { key: `page ${page.name}` }, article), el("div.dock", {}, back)];
  }
  const shown = passing(state);
  const pages = state.handouts.map((one) => pageButton(state, one));
  return el(
    "main",
    { key: "handouts" },
    shown,
    pages.length > 0 && section("Handouts", pages),
    !shown && !pages.length && empty("Maps, letters and pictures that the GM shows will be here."),
  );
}
