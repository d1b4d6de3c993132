// All that the page knows, and how it follows the table.

import { Connection } from "./connection.js";
import { DONE, Draft, MOVE } from "./request.js";

export class State {
  constructor(changed) {
    this.changed = changed;
    this.view = null;
    this.revision = "";
    this.seat = { who: null, taken: [], locked: false };
    this.handouts = [];
    this.notice = "";
    this.tab = "play";
    this.reading = null;
    this.hasActed = false;
    this.connection = new Connection(
      (message) => this.receive(message),
      (status) => this.statusChanged(status),
    );
    this.draft = new Draft(this.connection, changed);
  }

  find(who) {
    return this.view?.combatants.find((one) => one.id === who);
  }

  get me() {
    return this.find(this.seat.who);
  }

  get isLocked() {
    return this.seat.locked || this.view.showing.locked;
  }

  get isMyTurn() {
    return Boolean(this.me) && this.view.turn === this.me.id;
  }

  // Any player may roll for an ally.
  get allies() {
    return this.view.combatants.filter((one) => one.side === "ally" && one.pages.length);
  }

  get cards() {
    if (!this.me) return [];
    return this.view.cards.filter((card) => card.who === this.me.id || this.find(card.who)?.side === "ally");
  }

  get ownCards() {
    return this.cards.filter((card) => card.who === this.me.id);
  }

  set(changes) {
    Object.assign(this, changes);
    this.changed();
  }

  statusChanged(status) {
    if (status === "online") this.draft.resend();
    this.changed();
  }

  receive(message) {
    const before = this.situation();
    if (message.type === "view") {
      this.view = message.view;
      this.revision = message.revision;
      this.follow(before);
    } else if (message.type === "seat") {
      this.seat = message;
      this.notice = "";
      this.follow(before);
    } else if (message.type === "handouts") {
      this.handouts = message.handouts;
    } else if (message.type === "prompt") {
      this.draft.prompted(message);
    } else if (message.type === "answer") {
      const done = this.draft.answered(message);
      if (done && this.spendsTheTurn(done)) this.hasActed = true;
      if (done) this.startAfresh();
      else this.draft.ask();
    } else if (message.type === "notice") {
      this.notice = message.text;
    }
    this.changed();
  }

  // A step, or a further button such as Move closer, usually comes before the turn's action.
  spendsTheTurn({ who, page, card, button }) {
    return this.isMyTurn && who === this.me.id && card === null && button === 0 && ![MOVE, DONE].includes(page);
  }

  situation() {
    return {
      who: this.me?.id,
      turn: `${this.view?.round} ${this.view?.turn} ${this.view?.page}`,
      wasMyTurn: this.isMyTurn,
      cards: this.ownCards.map((card) => card.id),
    };
  }

  // A player's picks last through other players' turns. Their own turn or a new card starts them afresh.
  follow(before) {
    if (!this.me) {
      this.draft.reset(null, "");
      return;
    }
    const isNewTurn = this.situation().turn !== before.turn;
    const hasNewCard = this.ownCards.some((card) => !before.cards.includes(card.id));
    const isCalled = hasNewCard || (isNewTurn && this.isMyTurn);
    if (isCalled && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 60, 120]);
    if (isNewTurn) this.draft.refusal = "";
    if (isNewTurn || this.me.id !== before.who) this.hasActed = false;
    const isUntouched = !Object.keys(this.draft.picks).length && !this.draft.faces;
    const isAnswering = this.draft.card !== null;
    if (this.me.id !== before.who) this.tab = "play";
    if (this.me.id !== before.who || !this.isDraftOpen()) this.startAfresh();
    else if (!isAnswering && (isCalled || (isNewTurn && isUntouched))) this.startAfresh();
    else this.draft.ask();
  }

  isDraftOpen() {
    const { who, page, card } = this.draft;
    if (card !== null) return this.cards.some((one) => one.id === card);
    return Boolean(this.find(who)?.pages.some((one) => one.value === page));
  }

  startAfresh() {
    if (!this.me) return;
    const [card] = this.ownCards;
    const { refusal } = this.draft;
    if (card) this.draft.open(card.who, "", card.id);
    else if (this.hasActed) this.draft.open(this.me.id, DONE);
    else this.actAs(this.me);
    this.draft.refusal = refusal;
  }

  actAs(actor) {
    const page = actor.pages.find((one) => one.value === this.view.page) ?? actor.pages[0];
    this.draft.open(actor.id, page?.value ?? "");
  }
}
