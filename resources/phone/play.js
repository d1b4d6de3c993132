// The Play tab: what just happened, what the player can do, and the buttons under their thumb.

import { dice, facePad } from "./dice.js";
import { el } from "./dom.js";
import { form } from "./form.js";
import { onShow } from "./handouts.js";
import { chip, empty, line, picture } from "./parts.js";

const PAGES_IN_VIEW = 3;

export function playTab(state) {
  const { draft } = state;
  if (state.isLocked) {
    return el("main", { key: "play" }, headline(state), onShow(state), empty("The GM has locked the phones for now."));
  }
  const later = el("button.quiet", { onclick: () => state.actAs(state.me) }, "Do something else first");
  const choices = draft.card === null ? actions(state) : [form(draft), later];
  return [el("main", { key: "play" }, headline(state), cards(state), choices, onShow(state)), dock(state)];
}

// An ally is out of the way until it is up, or somebody rolls for it.
function actions(state) {
  const own = [pages(state), form(state.draft)];
  const isForAlly = state.allies.some((one) => one.id === state.view.turn || one.id === state.draft.who);
  return isForAlly ? [actors(state), own] : [own, actors(state)];
}

function headline(state) {
  const { text, detail, roll } = state.view.headline;
  const pictured = state.find(state.view.pictured);
  if (!text.length && !pictured) return null;
  return el(
    "div.headline",
    { "aria-live": "polite" },
    pictured && picture("img.pictured", pictured.portrait, pictured.name),
    roll && el("div.rolled", { key: roll.serial }, dice(roll.dice)),
    el(
      "div.news",
      {},
      el("p.told", {}, line(text)),
      detail.length > 0 && el("p.hint", {}, line(detail)),
    ),
  );
}

function cards(state) {
  const { draft } = state;
  const each = state.cards.map((card) => {
    const onclick = () => draft.open(card.who, "", card.id);
    return el("button.card", { key: card.id, "aria-pressed": card.id === draft.card, onclick }, card.prompt);
  });
  return each.length > 0 && el("div.cards", {}, each);
}

function actors(state) {
  if (!state.allies.length) return null;
  const each = [state.me, ...state.allies].map((one) =>
    chip(one.name, one.id === state.draft.who, () => state.actAs(one)),
  );
  const label = "Roll for";
  return el("div.field", { role: "group", "aria-label": label }, el("span.label", {}, label), el("div.chips", {}, each));
}

// A game lists its commonest pages first. The rest are in a menu, which leaves the room to the form.
function pages(state) {
  const { draft } = state;
  const all = state.find(draft.who)?.pages ?? [];
  const tabs = all.slice(0, PAGES_IN_VIEW).map(({ value, label }) => {
    const onclick = () => draft.open(draft.who, value);
    return el("button", { key: value, "aria-current": value === draft.page, onclick }, label);
  });
  const rest = all.slice(PAGES_IN_VIEW);
  const isOpen = rest.some(({ value }) => value === draft.page);
  const more = el(
    "select",
    {
      "aria-label": "More to do",
      "aria-current": isOpen,
      value: isOpen ? draft.page : "",
      onchange: ({ target }) => draft.open(draft.who, target.value),
    },
    el("option", { value: "", disabled: true }, "More"),
    rest.map(({ value, label }) => el("option", { key: value, value }, label)),
  );
  return el("div.pages", {}, tabs, rest.length > 0 && more);
}

function dock(state) {
  const { draft } = state;
  const { prompt } = draft;
  const refusal = draft.refusal || prompt?.refusal;
  return el(
    "div.dock",
    { "aria-busy": !draft.isReady },
    refusal && el("p.refusal", { role: "alert" }, refusal),
    prompt?.advice && el("p.advice", {}, prompt.advice),
    prompt?.conditions && el("p.hint", {}, prompt.conditions),
    prompt?.stakes && el("p.stakes", {}, prompt.stakes),
    draft.faces && prompt?.dice.length > 0 && facePad(draft),
    prompt?.buttons.length > 0 && buttons(state),
  );
}

function buttons(state) {
  const { draft } = state;
  const { buttons: labels, dice: wanted } = draft.prompt;
  const isChoice = state.cards.some((card) => card.id === draft.card && card.options.length) && labels.length > 1;
  const isEntering = Boolean(draft.faces) && wanted.length > 0;
  const switchDice = () => {
    draft.faces = isEntering ? null : [];
    draft.changed();
  };
  const button = (selector, label, place, disabled = false) =>
    el(selector, { disabled: disabled || !draft.isReady, onclick: () => draft.press(place) }, label);
  let first = isEntering ? "Enter" : labels[0];
  if (draft.confirming) first = "Yes, do it anyway";
  // Buttons with a new meaning are new elements, which ignore taps while they fade in.
  const key = JSON.stringify([draft.who, draft.page, draft.card, labels, draft.answers, draft.confirming]);
  return el(
    "div.buttons",
    { key },
    labels.slice(1, isChoice ? 1 : undefined).map((label, place) => button("button.option", label, place + 1)),
    wanted.length > 0 && el("button.own-dice", { onclick: switchDice }, isEntering ? "Back" : "My dice"),
    isChoice
      ? labels.map((label, place) => button("button.option", label, place))
      : button("button.primary", first, 0, isEntering && !draft.faces.length),
  );
}
