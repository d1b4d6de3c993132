// Draws the tree of a shown page. A node of any other kind is left out.

import { el } from "./dom.js";
import { picture } from "./parts.js";

const STYLES = { bold: "strong", italic: "em", struck: "s", highlighted: "mark", code: "code" };

// `openPage` is given the name of the page that a tapped link leads to.
export function drawPage(nodes, openPage) {
  const all = (inside = []) => inside.map(drawn);

  function drawn(node) {
    switch (node.node) {
      case "text":
        return (node.styles ?? []).reduce((inside, style) => el(STYLES[style] ?? "span", {}, inside), node.text);
      case "break":
        return el("br", {});
      case "link":
        return el("button.link", { onclick: () => openPage(node.target) }, all(node.words));
      case "picture":
        return picture("img", node.key, "");
      case "paragraph":
        return el("p", {}, all(node.inlines));
      case "heading":
        return el(`h${node.level}`, {}, all(node.inlines));
      case "list":
        return el(node.start === undefined ? "ul" : "ol", { start: node.start }, node.items.map(item));
      case "box":
        return box(node);
      case "code":
        return el("pre", {}, all(node.inlines));
      case "rule":
        return el("hr", {});
      case "grid":
        return el("table", {}, node.rows.map(row));
    }
    return null;
  }

  function item({ blocks, ticked }) {
    if (ticked === undefined) return el("li", {}, all(blocks));
    const tick = el("span.tick", { role: "img", "aria-label": ticked ? "done" : "not done" }, ticked ? "☑" : "☐");
    return el("li.task", {}, tick, all(blocks));
  }

  function box({ blocks, kind, title }) {
    if (!kind) return el("blockquote", {}, all(blocks));
    const heading = title ? all(title) : kind[0].toUpperCase() + kind.slice(1);
    return el("aside.callout", {}, el("b", {}, heading), all(blocks));
  }

  function row(cells, place) {
    return el("tr", {}, cells.map((cell) => el(place ? "td" : "th", {}, all(cell))));
  }

  return all(nodes);
}
