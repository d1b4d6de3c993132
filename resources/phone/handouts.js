// What the GM is showing now, and the notebook's pages that have been shown.

import { deviceId, token } from "./device.js";
import { el } from "./dom.js";
import { drawPage } from "./page.js";
import { RETRY_MS, empty, section } from "./parts.js";

export function onShow(state) {
  const page = state.own.handouts.find((one) => one.on_screen);
  return [passing(state), page && pageButton(state, page)];
}

function passing({ view }) {
  const { text } = view.showing;
  return text ? el("div.shown", {}, el("p.prose", {}, text)) : null;
}

function pageButton(state, { name, on_screen }) {
  const onclick = () => state.read(name);
  return el("button.handout", { key: name, onclick }, el("b", {}, name), on_screen && el("span.tag.accent", {}, "on show"));
}

// A page is fetched when it is opened, and again when the GM has changed it.
let fetched = { name: null, edits: null, body: null };

function bodyOf(state, name) {
  const { edits } = state.own;
  if (fetched.name !== name || fetched.edits !== edits) {
    fetched = { name, edits, body: fetched.name === name ? fetched.body : null };
    fetchInto(state, fetched);
  }
  return fetched.body;
}

async function fetchInto(state, wanted) {
  const query = new URLSearchParams({ name: wanted.name, device: deviceId() });
  try {
    wanted.body = await (await fetch(`/${token}/handout?${query}`)).json();
    state.changed();
  } catch {
    setTimeout(() => wanted === fetched && fetchInto(state, wanted), RETRY_MS);
  }
}

export function handoutsTab(state) {
  const page = state.own.handouts.find((one) => one.name === state.reading);
  if (page) {
    const back = el("button.option", { onclick: () => state.turnTo("handouts") }, "All handouts");
    const body = bodyOf(state, page.name);
    const text = body ? drawPage(body, (name) => state.read(name)) : el("p.muted", {}, "Fetching the page…");
    const article = el("article", {}, !page.untitled && el("h1.name", {}, page.name), text);
    return [el("main", { key: `page ${page.name}` }, article), el("div.dock", {}, back)];
  }
  const shown = passing(state);
  const pages = state.own.handouts.map((one) => pageButton(state, one));
  return el(
    "main",
    { key: "handouts" },
    shown,
    pages.length > 0 && section("Handouts", pages),
    !shown && !pages.length && empty("Maps, letters and pictures that the GM shows will be here."),
  );
}
