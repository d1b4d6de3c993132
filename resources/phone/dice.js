// Dice that look like dice, and the pad for the faces of real ones. A die is [sides, face, kept].

import { el } from "./dom.js";

const FATE = 0;
const MOST_DRAWN = 12;
const MOST_KEYS = 20;
const HEXAGON = "50,4 90,27 90,73 50,96 10,73 10,27";
const KITE = "50,4 94,44 92,64 50,96 8,64 6,44";
const SQUARE = "12,12 88,12 88,88 12,88";
const OUTLINES = {
  [FATE]: SQUARE,
  4: "50,8 96,88 4,88",
  6: SQUARE,
  8: "50,4 94,50 50,96 6,50",
  10: KITE,
  12: "50,5 95,38 78,92 22,92 5,38",
  100: KITE,
};

function faceText(sides, face) {
  return sides === FATE ? ["−", "0", "+"][face + 1] : String(face);
}

export function dice(all) {
  const drawn = all.slice(0, MOST_DRAWN).map(([sides, face, kept]) =>
    el(
      "svg.die",
      { viewBox: "0 0 100 100", class: kept ? "kept" : "", role: "img", "aria-label": `d${sides || "F"}: ${face}` },
      el("polygon", { points: OUTLINES[sides] ?? HEXAGON }),
      el("text", { x: 50, y: sides === 4 ? 77 : 64 }, faceText(sides, face)),
    ),
  );
  return el("div.dice", { class: all.length > 2 ? "many" : "" }, drawn, all.length > MOST_DRAWN && "…");
}

// It takes more or fewer faces than the prompt shows: a die may explode, or something unseen may change their number.
export function facePad(wanted, faces, enter) {
  const [sides] = wanted[Math.min(faces.length, wanted.length - 1)];
  if (wanted.some(([each]) => each > MOST_KEYS)) {
    const field = el("input", {
      inputmode: "decimal",
      "aria-label": "The faces that you rolled",
      placeholder: "The faces that you rolled",
      maxlength: 200,
      value: faces.join(" "),
      oninput: ({ target }) => enter(target.value ? [target.value.replaceAll(".", " ")] : []),
    });
    return el("div.pad", {}, field);
  }
  const possible = sides === FATE ? [-1, 0, 1] : Array.from({ length: sides }, (_, place) => place + 1);
  const keys = possible.map((face) => el("button", { onclick: () => enter([...faces, face]) }, faceText(sides, face)));
  const asked = wanted.length === 1 ? "Tap the face that you rolled" : `Tap your ${wanted.length} faces`;
  return el(
    "div.pad",
    {},
    el(
      "div.entered",
      {},
      faces.length ? el("b", {}, faces.join("  ")) : el("span.muted", {}, asked),
      faces.length > 0 && el("button.quiet", { onclick: () => enter(faces.slice(0, -1)) }, "Delete"),
    ),
    el("div.keys", { role: "group", "aria-label": "Faces", "--across": possible.length > 12 ? 7 : 4 }, keys),
  );
}
