// What has just happened: to the player's own character, and at the table.

import { dice } from "./dice.js";
import { el } from "./dom.js";
import { line, picture } from "./parts.js";

const words = (runs) => runs.map(([text]) => text).join("");

const latestRoll = (state) => state.own.news.filter((told) => told.dice.length).pop();
// The headline tells of a whole action, and the player's own lines may be part of it.
const isPartOf = (headline, told) => words(headline.text).includes(words(told.text));
// The player's own area attack.
const isOnSeveral = (headline, own) => headline.rolled && own.filter((told) => isPartOf(headline, told)).length > 1;

// The runs of a text, less the sentence of one of the player's own lines.
function without(runs, told) {
  const start = words(runs).indexOf(words(told.text));
  if (start < 0) return runs;
  const end = start + words(told.text).length;
  let place = 0;
  return runs.map(([text, tone]) => {
    const kept = text.slice(0, Math.max(start - place, 0)) + text.slice(Math.max(end - place, 0));
    place += text.length;
    return [kept, tone];
  });
}

// One row, for beneath the map.
export function latestNews(state) {
  const { headline } = state.view;
  const { undone } = state.screen;
  const rolled = latestRoll(state);
  if (undone) return el("p.undone", { role: "status" }, undone);
  if (rolled && isOnSeveral(headline, state.own.news)) return row("own", { ...rolled, text: headline.text, detail: [] }, true);
  if (rolled && isPartOf(headline, rolled)) return row("own", rolled, true);
  return headline.text.length > 0 && row("table", { ...headline, detail: [] });
}

export function news(state) {
  const { headline } = state.view;
  const { undone } = state.screen;
  const own = state.own.news;
  const rolled = latestRoll(state);
  const isOwn = own.some((told) => isPartOf(headline, told));
  // Of a line for each character, the player's own is enough.
  const isForEach = isOwn && words(headline.text).includes("\n");
  const elsewhere = isForEach || isOnSeveral(headline, own) ? [] : own.reduce(without, headline.text);
  const repeatsOwn = isOwn || own.some((told) => words(headline.detail).includes(words(told.text)));
  // The buttons need the room more than another's arithmetic does.
  const isBrief = repeatsOwn || (state.screen.calling && headline.rolled);
  const pictured = state.find(state.view.pictured);
  const rows = [
    undone && el("p.undone", { role: "status" }, undone),
    !undone && words(elsewhere).trim() !== "" && row("table", { text: elsewhere, detail: isBrief ? [] : headline.detail }),
    own.map((told, place) => row(`own ${place}`, told, told === rolled)).reverse(),
  ];
  if (!own.length && !headline.text.length && !undone && !pictured) return null;
  return el(
    "div.news",
    { "aria-live": "polite" },
    pictured && picture("img.pictured", pictured.portrait, pictured.name),
    el("div.rows", {}, rows),
  );
}

function row(key, told, isRoll = false) {
  return el(
    "div.told",
    { key: isRoll ? `roll ${told.serial}` : key, class: key === "table" ? "elsewhere" : "own" },
    isRoll && el("div.rolled", {}, dice(told.dice)),
    el("div", {}, el("p", {}, line(told.text)), told.detail.length > 0 && el("p.hint", {}, line(told.detail))),
  );
}
