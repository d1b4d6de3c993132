// What this phone remembers, and the address that it came by.

export const token = location.pathname.slice(1);

// crypto.randomUUID does not exist on plain HTTP.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A browser that blocks storage still plays, until the page is reloaded.
const unstored = new Map();

export function recall(key) {
  try {
    return localStorage.getItem(key) ?? unstored.get(key);
  } catch {
    return unstored.get(key);
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
}

export function deviceId() {
  if (!recall("device")) remember("device", randomId());
  return recall("device");
}

const prefersLight = matchMedia("(prefers-color-scheme: light)");

export function applyTheme() {
  const automatic = prefersLight.matches ? "light" : "dark";
  document.documentElement.dataset.theme = recall("theme") || automatic;
}

prefersLight.addEventListener("change", applyTheme);
