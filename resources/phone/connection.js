// The connection, kept alive and regained. Its status is "connecting", "online", "offline", "full" or "refused".

import { deviceId, randomId, token } from "./device.js";

const TICK_MS = 500;
const PING_MS = 1000;
const SILENT_MS = 3000;

// Both kinds of line call `hear` with the messages that came, perhaps none, and `lose` when they break.
class SocketLine {
  constructor(hello, hear, lose) {
    this.hasOpened = false;
    this.pinged = 0;
    this.socket = new WebSocket(`ws://${location.host}/${token}/socket`);
    this.socket.onopen = () => {
      this.hasOpened = true;
      this.send(hello);
    };
    this.socket.onclose = lose;
    this.socket.onmessage = ({ data }) => hear(data === "pong" ? [] : [JSON.parse(data)]);
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  keepAlive() {
    if (this.socket.readyState !== WebSocket.OPEN || Math.abs(Date.now() - this.pinged) < PING_MS - 50) return;
    this.pinged = Date.now();
    this.socket.send("ping");
  }

  close() {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }
}

// Some iPhones load a page from a local address and refuse its WebSocket.
class PolledLine {
  constructor(hello, hear, lose) {
    this.hasOpened = false;
    this.address = `/${token}/lines/${randomId()}`;
    this.closing = new AbortController();
    this.broke = () => this.closing.signal.aborted || lose();
    this.sent = this.request({ method: "PUT", body: JSON.stringify(hello) });
    this.sent.then(() => this.listen(hear)).catch(this.broke);
  }

  async request(options) {
    const response = await fetch(this.address, { ...options, signal: this.closing.signal, cache: "no-store" });
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }

  async listen(hear) {
    this.hasOpened = true;
    while (!this.closing.signal.aborted) hear(await (await this.request({})).json());
  }

  // One after another, as their order matters.
  send(message) {
    this.sent = this.sent.then(() => this.request({ method: "POST", body: JSON.stringify(message) })).catch(this.broke);
  }

  keepAlive() {}

  close() {
    this.closing.abort();
  }
}

export class Connection {
  constructor(onMessage, onStatus) {
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    this.status = token ? "connecting" : "refused";
    this.line = null;
    this.kind = SocketLine;
    this.heard = 0;
  }

  start() {
    setInterval(() => this.tick(), TICK_MS);
    for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, () => this.tick());
    addEventListener("offline", () => this.lose());
    this.tick();
  }

  send(message) {
    this.line?.send(message);
  }

  // Date.now goes on while a phone sleeps, so the first tick after waking finds the silence.
  tick() {
    if (this.status === "refused") return;
    if (this.line && Date.now() - this.heard > SILENT_MS) this.lose();
    if (this.line) this.line.keepAlive();
    else this.probe();
  }

  // Browsers delay WebSockets by seconds after many failures, so none is tried until a plain request gets through.
  async probe() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SILENT_MS);
    const response = await fetch(`/${token}/ready`, { signal: patience.signal, cache: "no-store" }).catch(() => null);
    if (this.line || this.status === "refused") return;
    if (response?.ok) this.open();
    else this.become({ 403: "refused", 503: "full" }[response?.status] ?? "offline");
  }

  open() {
    this.heard = Date.now();
    const hear = (messages) => {
      this.heard = Date.now();
      for (const message of messages) {
        this.onMessage(message);
        if (message.type === "seat") this.become("online");
      }
    };
    try {
      this.line = new this.kind({ type: "hello", device: deviceId() }, hear, () => this.lose());
    } catch {
      this.kind = PolledLine;
    }
  }

  // Plain requests got through a moment ago, so a line that never opened is of the wrong kind for this phone.
  lose() {
    if (!this.line) return;
    const { hasOpened } = this.line;
    this.line.close();
    this.line = null;
    if (!hasOpened) this.kind = this.kind === SocketLine ? PolledLine : SocketLine;
    if (hasOpened || this.status !== "connecting") this.become("offline");
  }

  become(status) {
    if (status === this.status) return;
    this.status = status;
    this.onStatus(status);
  }
}
