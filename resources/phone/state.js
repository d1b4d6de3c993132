// What the page was last told, and what is open on it. What a player has picked, and may press, is the server's to say.

import { Connection } from "./connection.js";
import { recall, remember, token } from "./device.js";

const RESEND_MS = 30_000;
const POINTING_MS = 2400;
const REFUSAL_MS = 2500;
const UNSURE = "The connection was lost as you tapped. See whether that was done before you try it again.";

// They stay if they were refused, to be put right, and while the player changes a pick of the same roll.
function keepsFaces(before, now, place) {
  if (!now.buttons[place]?.dice.length) return false;
  if (now.refusal && now.meaning === before.meaning) return true;
  const isSamePage = now.actor === before.actor && now.page === before.page && now.card?.id === before.card?.id;
  const isSameRoll = now.buttons[place].label === before.buttons[place].label || (place === 0 && isSamePage);
  return isSameRoll && now.holds === before.holds;
}

export class State {
  constructor(changed) {
    this.changed = changed;
    // The last message of each kind.
    this.view = this.play = this.own = null;
    this.revision = "";
    this.seat = { who: null, taken: [], locked: false, notice: "" };
    // What is open.
    this.tab = "play";
    this.reading = null;
    this.showsRare = false;
    this.realDice = null;
    this.notes = null;
    this.notice = "";
    // The map.
    this.tiles = [];
    this.moving = null;
    this.mapRefusal = "";
    this.isPointing = false;
    // Presses.
    this.presses = 0;
    this.unanswered = null;
    this.isHeld = false;
    this.connection = new Connection(
      (message) => this.receive(message),
      (status) => this.statusChanged(status),
    );
  }

  find(who) {
    return this.view?.combatants.find((one) => one.id === who);
  }

  get me() {
    return this.find(this.seat.who);
  }

  get screen() {
    return this.play?.screen;
  }

  get isLocked() {
    return this.seat.locked || this.view.showing.locked;
  }

  // Only while the buttons on show are those for the latest press.
  get isReady() {
    return this.connection.status === "online" && !this.unanswered && !this.isHeld;
  }

  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  // The kinds of press are in rules/views/seat/presses.py. `{ type: "tap", who }` aims at a foe.
  press(press) {
    this.presses += 1;
    const message = { type: "press", id: this.presses, press, starts: this.play.starts };
    this.unanswered = { message, sent: Date.now() };
    this.connection.send(message);
    this.set({ notice: "" });
  }

  push(place, faces = []) {
    if (this.isReady) this.press({ type: "push", place, terms: this.play.terms, faces: faces.join(" ") });
  }

  // It stays where it was put until the server answers.
  moveToken(who, to) {
    if (this.connection.status !== "online") return;
    this.connection.send({ type: "move", who, to });
    this.moving = { who, at: to };
  }

  // A handout is a step in the browser's history, so that Back closes it.
  read(name) {
    history.pushState({ reading: name }, "");
    this.follow(name);
  }

  turnTo(tab) {
    if (this.reading !== null) {
      history.replaceState(null, "");
      this.follow(null);
    }
    this.set({ tab });
  }

  follow(reading) {
    this.connection.send({ type: "read", page: reading ?? "" });
    this.set({ reading, tab: reading === null ? this.tab : "handouts" });
  }

  statusChanged(status) {
    if (status === "online") this.resend();
    else this.moving = null;
    this.changed();
  }

  // The server takes a press once at most. One from long ago is no longer meant.
  resend() {
    if (this.reading !== null) this.connection.send({ type: "read", page: this.reading });
    if (!this.unanswered) return;
    const { message, sent } = this.unanswered;
    if (Date.now() - sent < RESEND_MS) {
      this.connection.send(message);
    } else {
      this.unanswered = null;
      if (message.press.type === "push") this.notice = UNSURE;
    }
  }

  receive(message) {
    if (message.type === "view") this.viewed(message);
    else if (message.type === "tiles") this.tiles = message.tiles;
    else if (message.type === "moved") this.moved(message);
    else if (message.type === "seat") this.seated(message);
    else if (message.type === "screen") this.shown(message);
    else if (message.type === "own") this.own = message;
    else if (message.type === "written") this.written(message);
    this.changed();
  }

  viewed({ view, revision }) {
    const { pointed } = view.showing;
    const isNew = pointed && this.view && !this.view.showing.blank && pointed.serial !== this.view.showing.pointed?.serial;
    Object.assign(this, { view, revision, isPointing: Boolean(isNew || (this.isPointing && pointed)) });
    if (!isNew) return;
    clearTimeout(this.pointing);
    this.pointing = setTimeout(() => this.set({ isPointing: false }), POINTING_MS);
  }

  // Unsaved notes outlast a reload.
  draftNotes(notes) {
    remember(`notes ${token} ${this.seat.who}`, JSON.stringify(notes && { text: notes.text }));
    this.set({ notes });
  }

  // What was typed since it was sent stays.
  written({ refusal }) {
    if (this.notes?.isSent) this.draftNotes(refusal ? { text: this.notes.text, refusal } : null);
  }

  moved({ refusal }) {
    Object.assign(this, { moving: null, mapRefusal: refusal });
    clearTimeout(this.refusing);
    if (refusal) this.refusing = setTimeout(() => this.set({ mapRefusal: "" }), REFUSAL_MS);
  }

  seated(seat) {
    const notes = JSON.parse(recall(`notes ${token} ${seat.who}`) ?? "null");
    if (seat.who !== this.seat.who) Object.assign(this, { tab: "play", unanswered: null, notes, notice: "" });
    this.seat = seat;
  }

  shown(play) {
    const before = this.play;
    this.play = play;
    if (play.answered === this.unanswered?.message.id) this.unanswered = null;
    if (!before) return;
    if (this.realDice && play.terms !== before.terms && !keepsFaces(before.screen, play.screen, this.realDice.place)) {
      this.realDice = null;
    }
    if (play.screen.page !== before.screen.page) this.showsRare = false;
    if (play.screen.holds !== before.screen.holds) this.hold(play.hold_ms);
    const isCalled = play.screen.calling && (!before.screen.calling || play.screen.cards.length > before.screen.cards.length);
    if (isCalled && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 60, 120]);
  }

  // Shows that the server takes no press for now.
  hold(milliseconds) {
    clearTimeout(this.release);
    this.isHeld = true;
    this.release = setTimeout(() => this.set({ isHeld: false }), milliseconds);
  }
}
