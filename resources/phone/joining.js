// The screens before a player has a seat.

import { token } from "./device.js";
import { el } from "./dom.js";
import { empty, portrait } from "./parts.js";

function welcome(key, title, ...children) {
  const logo = el("img.logo", { src: "/page/gmdesk.svg", alt: "" });
  return el("main.welcome", { key }, logo, el("h1", {}, title), children);
}

function notice(state) {
  return state.notice && el("p.refusal", { role: "alert" }, state.notice);
}

export function waitingScreen(text) {
  return welcome("waiting", text);
}

export function codeScreen(state) {
  async function onsubmit(event) {
    event.preventDefault();
    const code = event.target.elements.code.value.replace(/\D/g, "");
    if (code.length !== 6) {
      state.set({ notice: "The code has six digits." });
      return;
    }
    try {
      const response = await fetch(`/code/${code}`, { method: "POST" });
      if (response.ok) location.replace(`/${await response.text()}`);
      else state.set({ notice: await response.text() });
    } catch {
      state.set({ notice: "gmdesk does not answer. Is this phone on the same Wi-Fi?" });
    }
  }
  const reason = token ? "That address is no longer in use. Scan the new QR code, or type" : "Type";
  const field = { name: "code", inputmode: "numeric", autocomplete: "off", placeholder: "000 000", "aria-label": "Code" };
  return welcome(
    "code",
    "Join the table",
    el("p.muted", {}, `${reason} the six digits that the GM shows.`),
    el("form", { onsubmit }, el("input.code", field), notice(state), el("button.primary", {}, "Join")),
  );
}

export function seatScreen(state) {
  const party = state.view.combatants.filter((one) => one.side === "pc");
  const seats = party.map((one) => {
    const taken = state.seat.taken.includes(one.id);
    const onclick = () => state.connection.send({ type: "sit", who: one.id });
    const hint = taken ? "On another phone. If it is yours, tap to ask the GM for it." : one.subtitle;
    const about = el("span.about", {}, el("b", {}, one.name), el("span.hint", {}, hint));
    return el("button.seat", { key: one.id, class: taken ? "taken" : "", onclick }, portrait(one), about);
  });
  return welcome(
    "seats",
    "Who do you play?",
    state.seat.notice && el("p.note", { role: "status" }, state.seat.notice),
    state.seat.locked && el("p.hint", {}, "The phones are locked for now."),
    seats.length ? seats : empty("The GM has made no characters yet."),
  );
}
