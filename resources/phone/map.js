// The Map tab. The server sends only uncovered tiles and the tokens in sight, and says whether a move stands.

import { el } from "./dom.js";
import { latestNews } from "./news.js";
import { picture } from "./parts.js";
import { dock } from "./play.js";

const MARGIN = 0.6;
const LEAST_TOKEN = 24;
const USUAL_SQUARE = 32;
const FIT_AT_MOST = 70;
const ZOOM_AT_MOST = 160;
const TAP_SLOP = 8;

// The pixels that the map has on the page.
let room = { width: 0, height: 0 };
// The middle in squares, and the pixels in a square. It is null until the player moves it.
let camera = null;
const fingers = new Map();
// What one finger does: { start, token, at, hasMoved }.
let gesture = null;
let watched = null;
// The turn in which the player last tapped a token, which brings up the buttons.
let tappedIn = null;

export function mapTab(state) {
  const { map, showing, turn } = state.view;
  const isWanted = state.screen.calling || state.find(turn)?.side === "foe" || tappedIn === turnOf(state);
  requestAnimationFrame(() => watch(state));
  const seen = view(state);
  const up = map.tokens.find((token) => token.is_up && token.side !== "foe");
  const acting = up && map.tokens.find((token) => token.id === state.screen.actor);
  const ringed = gesture?.token && gesture.hasMoved ? gesture.token : acting;
  const surface = el(
    "div.map",
    {
      onpointerdown: (event) => down(state, event),
      onpointermove: (event) => move(state, event),
      onpointerup: (event) => lift(state, event),
      onpointercancel: (event) => lift(state, event),
      onwheel: (event) => wheel(state, event),
    },
    el("div.tiles", { role: "img", "aria-label": "The map" }, state.tiles.map((one) => tile(seen, one))),
    ringed && map.rings.map(({ name, squares }) => el("span.ring", { key: name, ...placed(seen, ringed.at, 2 * squares * seen.scale) })),
    map.tokens.map((one) => token(state, seen, one)),
    state.isPointing && el("span.pointer", { key: showing.pointed.serial, ...placed(seen, showing.pointed.at, 90) }),
  );
  const whole = fitted(map);
  const isWhole = seen.scale <= whole.scale;
  const zoom = () => {
    camera = isWhole ? null : whole;
    state.changed();
  };
  const said = gesture?.at ? length(map, gesture.token.at, gesture.at) : state.mapRefusal || (!mine(state) && "Your token is not in sight.");
  return [
    el(
      "main.mapped",
      { key: "map" },
      surface,
      said && el("p.measure", { role: "status" }, said),
      !(isWhole && usual(state).scale <= whole.scale) && el("button.whole", { onclick: zoom }, isWhole ? "Near me" : "See all"),
    ),
    el("div.latest", { "aria-live": "polite" }, latestNews(state)),
    isWanted && !state.isLocked && dock(state, true),
  ];
}

function mine(state) {
  return state.view.map.tokens.find((one) => one.id === state.me.id);
}

function turnOf({ view }) {
  return `${view.round} ${view.turn}`;
}

function watch(state) {
  const surface = document.querySelector(".map");
  if (!surface || surface === watched) return;
  watched = surface;
  fingers.clear();
  gesture = null;
  new ResizeObserver(() => {
    if (!surface.isConnected) return;
    room = { width: surface.clientWidth, height: surface.clientHeight };
    requestAnimationFrame(state.changed);
  }).observe(surface);
}

function fitted({ uncovered: [left, top, right, bottom] }) {
  const scale = Math.min(room.width / (right - left + 2 * MARGIN), room.height / (bottom - top + 2 * MARGIN), FIT_AT_MOST);
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

// All of it, unless the squares would be too small for a finger. Then it is the part around the player's token.
function usual(state) {
  const { map } = state.view;
  const whole = fitted(map);
  const own = mine(state);
  if (!own || whole.scale >= USUAL_SQUARE) return whole;
  const [left, top, right, bottom] = map.uncovered;
  const along = (at, from, to, pixels) => {
    const half = pixels / USUAL_SQUARE / 2 - MARGIN;
    return to - from < 2 * half ? (from + to) / 2 : Math.min(Math.max(at, from + half), to - half);
  };
  return { x: along(own.at[0], left, right, room.width), y: along(own.at[1], top, bottom, room.height), scale: USUAL_SQUARE };
}

// Its middle never leaves what is uncovered, even when that changes.
function view(state) {
  if (!camera) return usual(state);
  const [left, top, right, bottom] = state.view.map.uncovered;
  return { x: Math.min(Math.max(camera.x, left), right), y: Math.min(Math.max(camera.y, top), bottom), scale: camera.scale };
}

function toPixels(seen, [x, y]) {
  return [Math.round(room.width / 2 + (x - seen.x) * seen.scale), Math.round(room.height / 2 + (y - seen.y) * seen.scale)];
}

function toSquares(seen, [x, y]) {
  return [seen.x + (x - room.width / 2) / seen.scale, seen.y + (y - room.height / 2) / seen.scale];
}

function placed(seen, at, size) {
  const [x, y] = toPixels(seen, at);
  return { "--x": `${x}px`, "--y": `${y}px`, "--size": `${size}px` };
}

// Both corners are rounded, so that no seam opens between neighbours.
function tile(seen, { key, box: [left, top, right, bottom] }) {
  const [x, y] = toPixels(seen, [left, top]);
  const [farX, farY] = toPixels(seen, [right, bottom]);
  const sides = { "--x": `${x}px`, "--y": `${y}px`, "--width": `${farX - x}px`, "--height": `${farY - y}px` };
  return el("span.tile", { key: `${left} ${top}`, ...sides }, picture("img", key, ""));
}

function token(state, seen, one) {
  const carried = gesture?.token?.id === one.id && gesture.at;
  const at = carried || (state.moving?.who === one.id && state.moving.at) || one.at;
  const marks = { up: one.is_up, out: one.is_out, me: one.id === state.me.id, aimed: one.id === state.screen.target, carried };
  const number = one.initials.replace(/\D/g, "");
  return el(
    "button.piece",
    {
      key: one.id,
      class: [one.side, ...Object.keys(marks).filter((mark) => marks[mark])].join(" "),
      "aria-label": [one.name, state.find(one.id)?.looks, ...one.conditions].filter(Boolean).join(", "),
      "data-who": one.id,
      // Fingers are handled on the map. This is for a keyboard or a screen reader.
      onclick: (event) => event.detail === 0 && !event.pointerType && tap(state, one),
      ...placed(seen, at, Math.max(0.86 * seen.scale, LEAST_TOKEN)),
    },
    one.portrait ? [picture("img", one.portrait, ""), number && el("span.number", {}, number)] : one.initials,
    one.health < 1 && !one.is_out && el("span.wounds", { class: one.health > 0.5 ? "" : "grave", "--share": one.health }),
    one.conditions.length > 0 && el("span.marks", {}, one.conditions.length > 1 ? one.conditions.length : [...one.conditions[0]][0].toUpperCase()),
  );
}

function length({ feet, rings }, from, to) {
  const squares = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [count, one, many] = feet ? [Math.floor(squares * feet + 0.05), "foot", "feet"] : [Math.round(squares), "square", "squares"];
  const range = rings.length > 0 && (rings.find((ring) => squares < ring.squares)?.name ?? "long");
  return [`${count} ${count === 1 ? one : many}`, range].filter(Boolean).join(" · ");
}

function tap(state, one) {
  if (state.isLocked) return;
  tappedIn = turnOf(state);
  state.press({ type: "tap", who: one.id });
}

function position(event) {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// Tokens overlap when the map is small, so the nearest is meant, and not the uppermost.
function tokenUnder(state, at) {
  const seen = view(state);
  const away = (one) => Math.hypot(...toPixels(seen, one.at).map((pixel, axis) => pixel - at[axis]));
  const near = state.view.map.tokens.filter((one) => away(one) <= Math.max(0.6 * seen.scale, 22));
  return near.sort((one, other) => one.is_out - other.is_out || away(one) - away(other))[0];
}

function down(state, event) {
  const start = position(event);
  event.currentTarget.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, start);
  const touched = tokenUnder(state, start);
  const isMine = touched && !state.isLocked && (touched.id === state.me.id || touched.side === "ally");
  gesture = fingers.size === 1 ? { start, touched, token: isMine ? touched : null, at: null, hasMoved: false } : null;
  state.set({ mapRefusal: "" });
}

function move(state, event) {
  if (!fingers.has(event.pointerId)) return;
  const now = position(event);
  if (gesture && !gesture.hasMoved && Math.hypot(now[0] - gesture.start[0], now[1] - gesture.start[1]) < TAP_SLOP) return;
  const before = spread();
  fingers.set(event.pointerId, now);
  if (gesture) gesture.hasMoved = true;
  if (gesture?.token) {
    gesture.at = gesture.token.at.map((squares, axis) => squares + (now[axis] - gesture.start[axis]) / view(state).scale);
  } else {
    const after = spread();
    follow(state, before.middle, after.middle, before.apart ? after.apart / before.apart : 1);
  }
  state.changed();
}

function spread() {
  const [one, other = one] = fingers.values();
  return { middle: [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2], apart: Math.hypot(one[0] - other[0], one[1] - other[1]) };
}

// The ground that was at one place on the page goes to another, so much larger.
function follow(state, from, to, factor) {
  const seen = view(state);
  const scale = Math.min(Math.max(seen.scale * factor, fitted(state.view.map).scale), ZOOM_AT_MOST);
  const [x, y] = toSquares(seen, from);
  camera = { x: x - (to[0] - room.width / 2) / scale, y: y - (to[1] - room.height / 2) / scale, scale };
}

function wheel(state, event) {
  event.preventDefault();
  follow(state, position(event), position(event), 1.25 ** (-event.deltaY / 100));
  state.changed();
}

function lift(state, event) {
  const ended = event.type === "pointerup" && gesture;
  fingers.delete(event.pointerId);
  gesture = null;
  if (ended?.at) state.moveToken(ended.token.id, ended.at);
  else if (ended?.touched && !ended.hasMoved) tap(state, ended.touched);
  state.changed();
}
