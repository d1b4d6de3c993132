// The WebSocket, kept alive and regained. Its status is "connecting", "online", "offline", "full" or "refused".

import { deviceId, token } from "./device.js";

const TICK_MS = 500;
const PING_MS = 1000;
const SILENT_MS = 3000;

export class Connection {
  constructor(onMessage, onStatus) {
    this.onMessage = onMessage;
    this.onStatus = onStatus;
    this.status = token ? "connecting" : "refused";
    this.socket = null;
    this.heard = 0;
    this.pinged = 0;
  }

  start() {
    setInterval(() => this.tick(), TICK_MS);
    for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, () => this.tick());
    addEventListener("offline", () => this.lose());
    this.tick();
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  // Date.now goes on while a phone sleeps, so the first tick after waking finds the silence.
  tick() {
    if (this.status === "refused") return;
    if (this.socket && Date.now() - this.heard > SILENT_MS) this.lose();
    if (!this.socket) {
      this.probe();
    } else if (this.socket.readyState === WebSocket.OPEN && Math.abs(Date.now() - this.pinged) >= PING_MS - 50) {
      this.pinged = Date.now();
      this.socket.send("ping");
    }
  }

  // Browsers delay WebSockets by seconds after many failures, so none is tried until a plain request gets through.
  async probe() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), SILENT_MS);
    const response = await fetch(`/${token}/ready`, { signal: patience.signal, cache: "no-store" }).catch(() => null);
    if (this.socket || this.status === "refused") return;
    if (response?.ok) this.open();
    else this.become({ 403: "refused", 503: "full" }[response?.status] ?? "offline");
  }

  open() {
    this.socket = new WebSocket(`ws://${location.host}/${token}/socket`);
    this.heard = Date.now();
    this.socket.onopen = () => this.send({ type: "hello", device: deviceId() });
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }) => {
      this.heard = Date.now();
      if (data === "pong") return;
      const message = JSON.parse(data);
      this.onMessage(message);
      if (message.type === "view") this.become("online");
    };
  }

  lose() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    this.become("offline");
  }

  become(status) {
    if (status === this.status) return;
    this.status = status;
    this.onStatus(status);
  }
}
