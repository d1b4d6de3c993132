// Draws any form from its fields, whatever the game.

import { el } from "./dom.js";
import { chip } from "./parts.js";

const MOST_CHIPS = 6;
const FEW_PEOPLE = 3;
const LONG_HINT = 30;
const MOST_TYPED = 1000;
const MOST_STEPS = 30;
const LETTERS_IN_A_ROW = 32;

export function form(state) {
  const fields = state.screen.fields.filter((field) => field.kind !== "break");
  const pick = (field) => (value) => state.press({ type: "pick", key: field.key, value });
  const toggleRare = () => state.set({ showsRare: !state.showsRare });
  return el(
    "div.form",
    { key: `${state.screen.actor} ${state.screen.page} ${state.screen.card?.id}` },
    fields.filter((field) => state.showsRare || !field.rare).map((field) => control(field, pick(field))),
    fields.some((field) => field.rare) &&
      el("button.quiet.more", { onclick: toggleRare }, state.showsRare ? "Fewer options" : "More options"),
  );
}

function control(field, pick) {
  if (field.kind === "remark") return el("p.remark", { key: field.key }, field.value);
  if (field.kind === "toggle") return toggle(field, pick);
  let input;
  if (field.kind === "number") input = stepper(field, pick);
  else if (field.kind === "text" || field.kind === "prose") input = words(field, pick);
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
function needsMenu({ kind, choices, names_someone }) {
  if (names_someone && choices.length <= FEW_PEOPLE) return false;
  const letters = choices.map((choice) => `  ${choice.label}  `).join("").length;
  return choices.length > MOST_CHIPS || (kind === "menu" && letters > LETTERS_IN_A_ROW);
}

function toggle(field, pick) {
  const on = field.value === "yes";
  const attributes = { key: field.key, role: "switch", "aria-checked": on, onclick: () => pick(on ? "no" : "yes") };
  return el("button.chip.toggle", attributes, field.label);
}

function words({ kind, key, label, value, hint }, pick) {
  const oninput = ({ target }) => pick(target.value);
  const attributes = { "aria-label": label || hint || key, placeholder: hint, maxlength: MOST_TYPED, value, oninput };
  return el(kind === "prose" ? "textarea" : "input", attributes);
}

function chips(field, pick) {
  const each = field.choices.map(({ value, label }) => chip(label, value === field.value, () => pick(value)));
  return el("div.chips", {}, each);
}

function menu(field, pick) {
  const options = field.choices.map(({ value, label }) => el("option", { key: value, value }, label));
  if (field.lapsed) options.unshift(el("option", { key: "lapsed", value: field.value, disabled: true }, "Choose again"));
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
  const oninput = ({ target }) => /^-?\d+$/.test(target.value) && pick(target.value);
  const figure =
    field.high - field.low > MOST_STEPS
      ? el("input", { inputmode: "numeric", "aria-label": field.label, maxlength: 7, value: field.value, oninput })
      : el("output", {}, shown);
  return el("div.stepper", {}, step("−", "Less", less), figure, step("+", "More", more));
}
