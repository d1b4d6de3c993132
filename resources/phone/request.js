// The request that a player is putting together: a page or a card, its picks, and any real dice.

import { randomId } from "./device.js";

export const DONE = "done";
export const MOVE = "go";
const RESEND_MS = 30_000;
const UNSURE = "The connection was lost as you tapped. Look in the log before you try that again.";

export class Draft {
  constructor(connection, changed) {
    this.connection = connection;
    this.changed = changed;
    this.asks = 0;
    this.answers = 0;
    this.unanswered = null;
    this.refusal = "";
    this.reset(null, "");
  }

  reset(who, page, card = null) {
    Object.assign(this, { who, page, card, picks: {}, asked: null, faces: null, showsRare: false, confirming: false });
  }

  get prompt() {
    return this.asked?.prompt;
  }

  // Only while the prompt on show is the one for the present picks.
  get isReady() {
    return this.connection.status === "online" && this.asked?.id === this.latestPick() && !this.unanswered;
  }

  latestPick() {
    return String(this.asks);
  }

  open(who, page, card = null, picks = {}) {
    this.reset(who, page, card);
    this.refusal = "";
    this.picks = picks;
    this.askAnew();
  }

  pick(key, value) {
    this.picks = { ...this.picks, [key]: value };
    Object.assign(this, { refusal: "", faces: null, confirming: false });
    this.askAnew();
  }

  askAnew() {
    this.asks += 1;
    this.ask();
    this.changed();
  }

  // After a change at the table the old prompt stays usable: the server judges whether it still fits.
  ask() {
    if (this.who === null) return;
    const request = { who: this.who, page: this.page, card: this.card, picks: this.pinned() };
    this.connection.send({ type: "ask", id: this.latestPick(), request });
  }

  // Whoever is shown as the target stays the target, so that a blow never goes to another unasked.
  // A new pick may call for other people, as another ability does, so then only the foe stays.
  pinned() {
    const isCurrent = this.asked?.id === this.latestPick();
    const named = (this.prompt?.fields ?? []).filter((field) => field.names_someone && (isCurrent || field.key === "foe"));
    return { ...Object.fromEntries(named.map((field) => [field.key, field.value])), ...this.picks };
  }

  prompted(message) {
    if (message.id === this.latestPick()) this.asked = message;
  }

  press(button) {
    if (!this.isReady) return;
    if (button === 0 && this.prompt.confirm && !this.confirming) {
      this.confirming = true;
    } else {
      const { revision, terms, prompt } = this.asked;
      const faces = button === 0 ? (this.faces ?? []).join(" ") : "";
      const request = { who: this.who, page: this.page, card: this.card, picks: this.pinned(), button, faces };
      const message = { type: "act", id: randomId(), request, revision, terms, label: prompt.buttons[button] };
      this.unanswered = { message, sent: Date.now() };
      this.connection.send(message);
    }
    this.changed();
  }

  // Returns the request, if it was done.
  answered({ id, refusal }) {
    if (id !== this.unanswered?.message.id) return null;
    const { request } = this.unanswered.message;
    this.unanswered = null;
    this.answers += 1;
    this.refusal = refusal;
    this.confirming = false;
    if (this.faces) this.faces = [];
    return refusal ? null : request;
  }

  // The id is the same, so the server does it once at most. A tap from long ago is no longer meant.
  resend() {
    if (!this.unanswered) return;
    const { message, sent } = this.unanswered;
    if (Date.now() - sent < RESEND_MS) this.connection.send(message);
    else this.answered({ id: message.id, refusal: UNSURE });
  }
}
