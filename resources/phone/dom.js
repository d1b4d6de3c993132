// Describes elements, and brings the page into line with a description. Strings only ever become text nodes.

const SVG_TAGS = new Set(["svg", "path", "polygon", "text"]);

// "button.chip.chosen" is a tag with classes. Children that are false, null or "" are left out.
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, ...rest } = attributes;
  if (classes.length || rest.class) rest.class = [...classes, rest.class].filter(Boolean).join(" ");
  return { tag, key, attributes: rest, children };
}

// Elements that are still wanted are kept, so that news from the table loses no tap, focus or scroll position.
export function draw(parent, described) {
  const wanted = described.flat(Infinity).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const place = spare.findIndex((node) => node.identity === identity(child));
    return place < 0 ? create(child) : spare.splice(place, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    update(node, wanted[place]);
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function identity(child) {
  return child.tag ? `${child.tag} ${child.key ?? child.attributes.class?.split(" ")[0]}` : "text";
}

function create(child) {
  let node;
  if (!child.tag) node = document.createTextNode("");
  else if (SVG_TAGS.has(child.tag)) node = document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  else node = document.createElement(child.tag);
  node.identity = identity(child);
  node.given = {};
  return node;
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  draw(node, child.children);
  for (const name of Object.keys({ ...node.given, ...child.attributes })) {
    const value = child.attributes[name];
    if (name === "value" || value !== node.given[name]) set(node, name, value);
  }
  node.given = child.attributes;
}

function set(node, name, value) {
  // What is being typed is ahead of what the server has sent back.
  if (name === "value" && node === document.activeElement && node.tagName !== "SELECT") return;
  if (name.startsWith("on") || name === "value") {
    if (node[name] !== value) node[name] = value ?? null;
  } else if (name.startsWith("--")) {
    node.style.setProperty(name, value);
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value);
  }
}
