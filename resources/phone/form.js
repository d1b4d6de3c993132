// Draws any form from its fields, whatever the game.

import { el } from "./dom.js";
import { chip } from "./parts.js";

const MOST_CHIPS = 6;
const LONG_HINT = 30;
const LETTERS_IN_A_ROW = 32;

export function form(draft) {
  const fields = (draft.prompt?.fields ?? []).filter((field) => field.kind !== "break");
  const isTucked = (field) => field.rare && !draft.showsRare && !(field.key in draft.picks);
  const toggleRare = () => {
    draft.showsRare = !draft.showsRare;
    draft.changed();
  };
  return el(
    "div.form",
    {},
    fields.filter((field) => !isTucked(field)).map((field) => control(field, (value) => draft.pick(field.key, value))),
    fields.some((field) => field.rare) &&
      el("button.quiet.more", { onclick: toggleRare }, draft.showsRare ? "Fewer options" : "More options"),
  );
}

function control(field, pick) {
  if (field.kind === "remark") return el("p.remark", { key: field.key }, field.value);
  if (field.kind === "toggle") return toggle(field, pick);
  let input;
  if (field.kind === "number") input = stepper(field, pick);
  else if (needsMenu(field)) input = menu(field, pick);
  else input = chips(field, pick);
  // As on the player screen, only a description is worth a line, such as an ability's.
  const hint = field.choices.find((choice) => choice.value === field.value)?.hint ?? "";
  return el(
    "div.field",
    { key: field.key, role: "group", "aria-label": field.label || field.key },
    field.label && el("span.label", {}, field.label),
    el("div.input", {}, input, hint.length >= LONG_HINT && el("p.hint", {}, hint)),
  );
}

// A field that asks for a menu still gets chips if they fit in one row, which saves a tap.
function needsMenu({ kind, choices }) {
  const letters = choices.map((choice) => `  ${choice.label}  `).join("").length;
  return choices.length > MOST_CHIPS || (kind === "menu" && letters > LETTERS_IN_A_ROW);
}

function toggle(field, pick) {
  const on = field.value === "yes";
  const attributes = { key: field.key, role: "switch", "aria-checked": on, onclick: () => pick(on ? "no" : "yes") };
  return el("button.chip.toggle", attributes, field.label);
}

function chips(field, pick) {
  const each = field.choices.map(({ value, label }) => chip(label, value === field.value, () => pick(value)));
  return el("div.chips", {}, each);
}

function menu(field, pick) {
  const options = field.choices.map(({ value, label }) => el("option", { key: value, value }, label));
  const onchange = ({ target }) => pick(target.value);
  return el("select", { "aria-label": field.label || field.key, value: field.value, onchange }, options);
}

// Where a field lists its usual values, the buttons go through those.
function stepper(field, pick) {
  const value = Number(field.value);
  const usual = field.choices.map((choice) => Number(choice.value));
  const less = usual.filter((step) => step < value).pop() ?? value - 1;
  const more = usual.find((step) => step > value) ?? value + 1;
  const step = (sign, name, to) => {
    const disabled = to < field.low || to > field.high;
    return el("button.chip", { "aria-label": name, disabled, onclick: () => pick(String(to)) }, sign);
  };
  const shown = value === 0 && field.hint ? field.hint : field.value;
  return el("div.stepper", {}, step("−", "Less", less), el("output", {}, shown), step("+", "More", more));
}
