// Small things that several screens draw.

import { deviceId, token } from "./device.js";
import { el } from "./dom.js";

const ICONS = {
  play: "M12 2.5l8.5 4.8v9.4L12 21.5l-8.5-4.8V7.3zM12 7.5l4.5 8h-9z",
  sheet: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  table: "M4 6h2M10 6h10M4 12h2M10 12h10M4 18h2M10 18h10",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  handouts: "M3 6h18v13H3zM3 7l9 7 9-7",
  log: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
};
export const RETRY_MS = 2000;
const MOST_HEARTS = 12;
const HEART = "M12 21C5 15.5 2 12.5 2 8.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 4-3 7-10 12.5z";

function shape(selector, outline) {
  return el(selector, { viewBox: "0 0 24 24", "aria-hidden": true }, el("path", { d: outline }));
}

export function icon(name) {
  return shape("svg.icon", ICONS[name]);
}

export function chip(label, chosen, onclick) {
  return el("button.chip", { "aria-pressed": chosen, onclick }, label);
}

// A line of the log, as runs of text with their tones.
export function line(runs) {
  return runs.map(([text, tone]) => el("span", { class: `tone-${tone}` }, text));
}

// One that was lost in a dropout is asked for again, for as long as it is on the page.
export function picture(selector, key, alt) {
  const src = `/${token}/pictures/${encodeURIComponent(key)}?device=${deviceId()}`;
  const onerror = ({ target }) => setTimeout(() => target.isConnected && (target.src = `${src}&at=${Date.now()}`), RETRY_MS);
  return el(selector, { key, src, alt, onerror });
}

export function portrait(one) {
  if (one.portrait) return picture("img.portrait", one.portrait, "");
  return el("span.portrait", { class: one.side, "aria-hidden": true }, [...one.name][0]);
}

export function tags(all) {
  return all.length > 0 && el("div.tags", {}, all.map((tag) => el("span.tag", { class: tag.tone }, tag.text)));
}

export function meters(all) {
  return el("div.meters", {}, all.map(meter));
}

function meter({ label, value, most, hue, counted }) {
  const figures = el("span.figures", {}, label, " ", el("b", {}, value), el("small", {}, `/${most}`));
  if (counted && most <= MOST_HEARTS) {
    const hearts = Array.from({ length: most }, (_, place) => shape(place < value ? "svg.heart.full" : "svg.heart", HEART));
    return el("div.meter.counted", { class: `hue-${hue}` }, figures, el("span.hearts", {}, hearts));
  }
  const share = Math.min(1, value / Math.max(most, 1));
  return el("div.meter", { class: `hue-${hue}` }, figures, el("span.bar", { "--share": share }));
}

export function section(title, ...children) {
  return el("section", { key: title }, el("h2", {}, title), children);
}

export function empty(text) {
  return el("p.empty", {}, text);
}
