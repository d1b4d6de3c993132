// What the GM is showing now, and the notebook's pages that have been shown.

import { el } from "./dom.js";
import { empty, picture, section } from "./parts.js";

// Whatever else a page holds is drawn as a plain span.
const TAGS = new Set("p h1 h2 h3 h4 h5 h6 ul li blockquote pre code em strong s br hr table thead tbody tr th td".split(" "));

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
    const article = el("article", {}, el("h1.name", {}, page.name), page.body.map((node) => drawn(state, node)));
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

function drawn(state, node) {
  if (typeof node === "string") return node;
  if (node.tag === "picture") return picture("img", node.key, "");
  const children = node.children.map((child) => drawn(state, child));
  if (node.tag === "ol") return el("ol", { start: node.start }, children);
  if (node.tag === "link") return el("button.link", { onclick: () => state.set({ reading: node.page }) }, children);
  return el(TAGS.has(node.tag) ? node.tag : "span", {}, children);
}
