"""Log lines and Markdown as trees of plain values, so that the page never has to read anything as HTML."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rules.shared import links
from rules.views.handouts import PICTURE
from rules.words import spans

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Node = str | dict[str, Any]
"""Text, or an element: its `tag`, and its `children`."""


def line(marked: str) -> list[tuple[str, str]]:
    """Runs of text with their tones. The ids that a line's marks carry stay behind."""
    return list(spans(marked))


@lru_cache(maxsize=256)
def page(markdown: str) -> list[Node]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return _nodes(SyntaxTreeNode(parser.parse(markdown)))


def _nodes(parent: "SyntaxTreeNode") -> list[Node]:
    return [node for child in parent.children for node in _converted(child)]


def _converted(node: "SyntaxTreeNode") -> list[Node]:
    match node.type:
        case "text":
            return _with_links(node.content)
        case "softbreak" | "hardbreak":
            return [{"tag": "br", "children": []}]
        case "code_inline":
            return [{"tag": "code", "children": [node.content]}]
        case "fence" | "code_block":
            return [{"tag": "pre", "children": [node.content]}]
        case "image" if str(node.attrs["src"]).startswith(PICTURE):
            return [{"tag": "picture", "key": str(node.attrs["src"]).removeprefix(PICTURE)}]
        case "inline" | "link" | "image":
            # The page leads to no other site and fetches from none, so only the words are left.
            return _nodes(node)
        case "ordered_list":
            return [{"tag": "ol", "start": node.attrs.get("start", 1), "children": _nodes(node)}]
    return [{"tag": node.tag, "children": _nodes(node)}]


def _with_links(text: str) -> list[Node]:
    nodes: list[Node] = []
    done = 0
    for found in links.LINK.finditer(text):
        link = links.link_at(found)
        nodes += [text[done : found.start()], {"tag": "link", "page": link.target, "children": [link.words]}]
        done = found.end()
    return [*nodes, text[done:]]
