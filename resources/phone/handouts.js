// What the GM is showing now, and the notebook's pages that have been shown.

import { deviceId, recall, remember, token } from "./device.js";
import { el } from "./dom.js";
import { drawPage } from "./page.js";
import { RETRY_MS, empty, section } from "./parts.js";

// The names of the pages that this phone has come across, and the words that were last held up.
function known(state) {
  return JSON.parse(recall(`known ${state.me.name}`) ?? "[]");
}

function comeAcross(state, names) {
  const still = known(state).filter((name) => state.own.handouts.some((page) => page.name === name));
  remember(`known ${state.me.name}`, JSON.stringify([...new Set([...still, ...names])]));
}

function unread(state) {
  const names = known(state);
  return state.own.handouts.filter((page) => !names.includes(page.name));
}

export function hasNews(state) {
  const { text } = state.view.showing;
  return unread(state).length > 0 || Boolean(text && !known(state).includes(text));
}

// Nothing else tells a player of a page that is not on the shared screen.
export function forMeAlone(state) {
  return unread(state).filter((page) => page.private).map((page) => pageButton(state, page));
}

export function onShow(state) {
  const page = state.own.handouts.find((one) => one.on_screen);
  return [passing(state), page && pageButton(state, page)];
}

function passing({ view }) {
  const { text } = view.showing;
  return text ? el("div.shown", {}, el("p.prose", {}, text)) : null;
}

function pageButton(state, page) {
  const { name, on_screen } = page;
  const onclick = () => state.read(name);
  return el("button.handout", { key: name, onclick }, el("b", {}, name), on_screen && el("span.tag.accent", {}, "on show"), privately(page));
}

function privately(page) {
  return page.private && el("span.tag.accent", {}, "for your eyes");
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
  const seen = page ? [page] : state.own.handouts.filter((one) => !one.private);
  comeAcross(state, [...seen.map((one) => one.name), state.view.showing.text]);
  if (page) {
    const back = el("button.option", { onclick: () => state.turnTo("handouts") }, "All handouts");
    const body = bodyOf(state, page.name);
    const text = body ? drawPage(body, (name) => state.read(name)) : el("p.muted", {}, "Fetching the page…");
    const article = el("article", {}, privately(page), !page.untitled && el("h1.name", {}, page.name), text);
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
