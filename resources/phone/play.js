// The Play tab: what just happened, what the player can do, and the buttons under their thumb.

import { facePad } from "./dice.js";
import { el } from "./dom.js";
import { form } from "./form.js";
import { forMeAlone, onShow } from "./handouts.js";
import { news } from "./news.js";
import { chip } from "./parts.js";

const PAGES_IN_VIEW = 3;

export function playTab(state) {
  if (state.isLocked) return el("main", { key: "play" }, forMeAlone(state), news(state), onShow(state));
  const later = el("button.quiet", { onclick: () => state.press({ type: "later" }) }, "Do something else first");
  const choices = state.screen.card ? [form(state), later] : actions(state);
  const told = [forMeAlone(state), news(state), !state.realDice && rows(state, "reroll")];
  return [el("main", { key: "play" }, told, cards(state), choices, active(state), onShow(state)), dock(state)];
}

// An ally is out of the way until it is up, or somebody rolls for it.
function actions(state) {
  const { actor, actors: all, shortcuts } = state.screen;
  const leads = shortcuts.map(({ label, page, picks }) =>
    el("button.card", { key: label, onclick: () => state.press({ type: "open", page, picks }) }, label),
  );
  const own = [leads, pages(state), form(state)];
  const isForAlly = actor !== state.me.id || (state.view.turn !== actor && all.includes(state.view.turn));
  return isForAlly ? [actors(state), own] : [own, actors(state)];
}

// The open one is in the dock, above its answers.
function cards(state) {
  const waiting = state.screen.cards.filter((card) => card.id !== state.screen.card?.id);
  return waiting.map((card) =>
    el("button.card", { key: card.id, onclick: () => state.press({ type: "card", card: card.id }) }, card.prompt),
  );
}

function active(state) {
  return state.screen.active.map(({ name, figure, text }) =>
    el("p.hint", { key: name }, el("b.tone-accent", {}, name), figure && ` · ${figure}`, text && ` · ${text}`),
  );
}

function actors(state) {
  const { actor, actors: all } = state.screen;
  if (all.length < 2) return null;
  const each = all.map((who) => chip(state.find(who)?.name, who === actor, () => state.press({ type: "tap", who })));
  const label = "Roll for";
  return el("div.field", { role: "group", "aria-label": label }, el("span.label", {}, label), el("div.chips", {}, each));
}

// A game lists its commonest pages first. The rest are in a menu, which leaves the room to the form.
function pages(state) {
  const { pages: all, page } = state.screen;
  const open = (value) => state.press({ type: "open", page: value });
  const tabs = all.slice(0, PAGES_IN_VIEW).map(({ value, label }) => {
    return el("button", { key: value, "aria-current": value === page, onclick: () => open(value) }, label);
  });
  const rest = all.slice(PAGES_IN_VIEW);
  const isOpen = rest.some(({ value }) => value === page);
  const more = el(
    "select",
    {
      "aria-label": "More to do",
      "aria-current": isOpen,
      value: isOpen ? page : "",
      onchange: ({ target }) => open(target.value),
    },
    el("option", { value: "", disabled: true }, "More"),
    rest.map(({ value, label }) => el("option", { key: value, value }, label)),
  );
  return el("div.pages", {}, tabs, rest.length > 0 && more);
}

export function dock(state, withReroll = false) {
  // These are about the main button, so they give way to a reroll's dice.
  const isRerolling = state.screen.buttons[state.realDice?.place]?.look === "reroll";
  const { card, note, advice, stakes } = isRerolling ? {} : state.screen;
  const refusal = state.screen.refusal || state.notice;
  return el(
    "div.dock",
    { "aria-busy": !state.isReady, class: state.realDice ? "entering" : "" },
    withReroll && !state.realDice && rows(state, "reroll"),
    el(
      "div.said",
      {},
      card && el("p.prompt", {}, card.prompt),
      refusal && el("p.refusal", { role: "alert" }, refusal),
      note && note !== refusal && el("p.note", {}, note),
      advice && el("p.advice", {}, advice),
      stakes && el("p.stakes", {}, stakes),
    ),
    state.realDice ? realDice(state) : rows(state, "plain", "option", "primary"),
  );
}

// In the order of their looks, so that the main one is nearest the thumb. One that rolls has real dice beside it.
function rows(state, ...looks) {
  const placed = state.screen.buttons.map((button, place) => ({ ...button, place }));
  const wanted = looks.flatMap((look) => placed.filter((button) => button.look === look));
  const each = wanted.map(({ label, look, dice, off, place }) => {
    const disabled = off || !state.isReady;
    const useRealDice = () => state.set({ realDice: { place, faces: [] } });
    return el(
      "div.press",
      { key: label, class: `for-${look}` },
      dice.length > 0 && el("button.own-dice", { disabled, onclick: useRealDice }, "My dice"),
      el(`button.${look}`, { disabled, onclick: () => state.push(place) }, label),
    );
  });
  return each.length > 0 && el("div.buttons", {}, each);
}

function realDice(state) {
  const { place, faces } = state.realDice;
  const { label, dice } = state.screen.buttons[place];
  const enter = (entered) => state.set({ realDice: { place, faces: entered } });
  return [
    facePad(dice, faces, enter),
    el(
      "div.buttons",
      {},
      el(
        "div.press.for-primary",
        {},
        el("button.own-dice", { onclick: () => state.set({ realDice: null }) }, "Back"),
        el("button.primary", { disabled: !faces.length || !state.isReady, onclick: () => state.push(place, faces) }, label),
      ),
    ),
  ];
}
