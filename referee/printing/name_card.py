"""A face for a card that has no art of its own, so that a new game prints at once."""

from referee.printing import backdrops, layout
from referee.printing.llama import llama
from referee.printing.pen import BLUE, GOLD, GREEN, ORANGE, PINK, PURPLE, RED, TEAL, WHITE, Pen, mix

# Eight and seven share no factor, so 56 cards in a row all get different grounds.
_COLOURS = (RED, TEAL, GOLD, PURPLE, GREEN, PINK, BLUE, ORANGE)
_PATTERNS = (
    backdrops.rays, backdrops.dots, backdrops.stripes, backdrops.checks, backdrops.rings,
    backdrops.zigzags, backdrops.stars,
)  # fmt: skip


def name_card(pen: Pen, title: str, style: int) -> None:
    colour = _COLOURS[style % len(_COLOURS)]
    layout.ground(pen, colour, _PATTERNS[style % len(_PATTERNS)], mix(colour, WHITE, 0.3))
    llama(pen.at(0, 18, 1))
    layout.numeral(pen.at(0, -14), title, 26, edge=0.8, fit=50)
    layout.border(pen)
    layout.corner_indices(
        pen, lambda corner: layout.numeral(corner, title[:3], 9, colour, edge=0.4)
    )
