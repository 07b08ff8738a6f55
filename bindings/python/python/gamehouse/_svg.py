"""Drawing any game's view as SVG."""

from collections import defaultdict
from html import escape
from typing import Any

from gamehouse._native import Board

PIXELS = 420
WOOD, INK = "#8a5a36", "#23201d"
PAINTS = {
    "light": "#f0dfc0",
    "dark": "#b98a5e",
    "marked": "#f3c969",
    "white": "#fbf8f1",
    "black": "#34302c",
    "red": "#d6483c",
    "green": "#3f9b57",
    "yellow": "#ecc233",
    "blue": "#3b78c8",
    "purple": "#8d58b8",
    "orange": "#e58a2f",
    "teal": "#2a9a9a",
    "slate": "#4d5f75",
}
PLAIN_TINTS = {"light", "dark", "marked"}
PALE = {"white", "yellow"}
# Any other piece is a plain disc. The selector asks for a letter's shape, and not an emoji.
FIGURES = {
    "chess": {"king": "♚", "queen": "♛", "rook": "♜", "bishop": "♝", "knight": "♞", "pawn": "♟\ufe0e"},
    "tictactoe": {"cross": "✕", "nought": "◯"},
}
CROWN = "♛"
# The most discs that are drawn in a column.
COLUMN = 5

Item = dict[str, Any]


def _tag(name: str, text: str = "", /, **attributes: float | str) -> str:
    def spell(value: float | str) -> str:
        return escape(value) if isinstance(value, str) else f"{value:.4g}"

    spelt = " ".join(f'{key.replace("_", "-")}="{spell(value)}"' for key, value in attributes.items())
    return f"<{name} {spelt}>{text}</{name}>"


def _text(words: str, x: float, y: float, size: float, fill: str, outline: str = "none") -> str:
    # Browsers round tiny font sizes, so letters are set large and scaled down.
    place = f"translate({x:.4g} {y:.4g}) scale({size / 100:.4g})"
    return _tag("text", escape(words), transform=place, y=35, font_size=100, fill=fill, stroke=outline, stroke_width=2)


def _ground(tint: str) -> str:
    """A player's own places are paler than their pieces."""
    if tint in PLAIN_TINTS or tint not in PAINTS:
        return PAINTS.get(tint, tint)
    pairs = zip(bytes.fromhex(PAINTS[tint][1:]), bytes.fromhex(PAINTS["light"][1:]), strict=True)
    return "#" + bytes((own + light) // 2 for own, light in pairs).hex()


def _place(place: Item, line: float) -> str:
    x, y, w, h = place["x"], place["y"], place["w"], place["h"]
    paint: Item = {"fill": _ground(place["tint"]), "stroke": WOOD, "stroke_width": line}
    if place["shape"] == "circle":
        return _tag("ellipse", cx=x, cy=y, rx=w / 2, ry=h / 2, **paint)
    if place["shape"] == "rectangle":
        return _tag("rect", x=x - w / 2, y=y - h / 2, width=w, height=h, **paint)
    rise = h / 2 if place["shape"] == "triangle-up" else -h / 2
    corners = f"{x - w / 2:.4g},{y + rise:.4g} {x + w / 2:.4g},{y + rise:.4g} {x:.4g},{y - rise:.4g}"
    return _tag("polygon", points=corners, **paint)


def _piece(game: str, piece: Item, colour: str, place: Item, slot: int, slots: int, line: float) -> str:
    size = min(place["w"], place["h"]) / (1 + (slots - 1) * 0.6)
    x, y = place["x"] + (slot - (slots - 1) / 2) * size * 0.6, place["y"]
    fill = PAINTS.get(colour, colour)
    if figure := FIGURES.get(game, {}).get(piece["kind"]):
        return _text(figure, x, y, size * 0.85, fill, INK)
    heights = [y]
    if place["shape"].startswith("triangle"):
        away = -1 if place["shape"] == "triangle-up" else 1
        gap = min(size * 0.9, place["h"] / COLUMN)
        heights = [y - away * ((place["h"] - size) / 2 - gap * up) for up in range(min(piece["count"], COLUMN))]
    discs = [_tag("circle", cx=x, cy=at, r=size * 0.4, fill=fill, stroke=INK, stroke_width=line) for at in heights]
    label = str(piece["count"]) if piece["count"] > len(heights) else CROWN if piece["kind"] == "king" else ""
    if label:
        discs.append(_text(label, x, heights[-1], size * 0.5, INK if colour in PALE else PAINTS["white"]))
    return "".join(discs)


def draw(board: Board) -> str:
    view = board.view()
    (width, height), places = view["size"], {place["id"]: place for place in view["places"]}
    pixel = max(width, height) / PIXELS
    margin, caption = 8 * pixel, 22 * pixel
    parts = [_place(place, pixel) for place in view["places"]]
    for link in view["links"]:
        start, end = places[link["from"]], places[link["to"]]
        paint = PAINTS["red" if link["kind"] == "snake" else "green"]
        ends = {"x1": start["x"], "y1": start["y"], "x2": end["x"], "y2": end["y"]}
        parts.append(_tag("line", **ends, stroke=paint, stroke_width=4 * pixel, stroke_linecap="round"))

    by_place = defaultdict(list)
    for piece in view["pieces"]:
        by_place[piece["place"]].append(piece)
    for name, pieces in by_place.items():
        for slot, piece in enumerate(pieces):
            colour = "slate" if piece["owner"] is None else view["players"][piece["owner"] - 1]["colour"]
            parts.append(_piece(board.game, piece, colour, places[name], slot, len(pieces), pixel))

    words = view["ending"] or f"To play: {view['players'][view['mover'] - 1]['name']}"
    if view["dice"] and not view["ending"]:
        words += ", with " + "-".join(map(str, view["dice"]))
    parts.append(_text(words, width / 2, height + margin + caption / 2 - 3 * pixel, 12 * pixel, PAINTS["white"]))

    whole = {"width": width + 2 * margin, "height": height + 2 * margin + caption}
    return _tag(
        "svg",
        _tag("rect", x=-margin, y=-margin, rx=margin, fill=WOOD, **whole) + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-margin:.4g} {-margin:.4g} {whole['width']:.4g} {whole['height']:.4g}",
        width=whole["width"] / pixel,
        height=whole["height"] / pixel,
        font_family="sans-serif",
        text_anchor="middle",
        role="img",
        aria_label=f"{board.game}: {board.position()}",
    )
