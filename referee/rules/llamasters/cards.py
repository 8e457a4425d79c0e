"""The Llamasters deck. Only the number of Buddhas is the book's; a set-up can change the rest."""

from typing import NamedTuple

from referee.rules.moves import UNSEEN, Card

KING, BUDDHA, GUARD, SLOTH = "king", "buddha", "guard", "sloth"
NO_PROBLLAMA, PRIORITY, SMASH_IT = "no-probllama", "priority", "smash-it"
PROTECT = "protect-king-queen-once"
LAMINATOR, GANGSTA, LA_LA = COLLECTIBLES = ("laminator", "gangsta", "la-la")

HAND = 5  # dealt beside the King
MAGIC_EACH = 2
BUDDHAS_TO_WIN = 3
STRIKE_WINDOW_MS = 3000


class Face(NamedTuple):
    title: str
    rule: str
    copies: int = 1
    cost: tuple[Card, ...] = ()


SYSTEM = {
    KING: Face("King", "M10", 6),
    BUDDHA: Face("Buddha Llama", "M10", 3),
    GUARD: Face("Llama Guard", "M16", 5),
    SLOTH: Face("Killer Sloth", "M14", 5),
}
ACTIONS = {
    NO_PROBLLAMA: Face("No Probllama", "M26", 6),
    "thief": Face("Thief Llama", "M28", 5),
    "oracle": Face("Oracle Llama", "M29", 4),
    PRIORITY: Face("Priority Llama", "M30", 4),
    "smelly": Face("Smelly Llama", "M31", 4),
    "spitting": Face("Spitting Llama", "M32", 4),
    "switcher": Face("Card Switcher", "M33", 3),
    SMASH_IT: Face("Smash it!", "M34", 5),
    "coach": Face("Coach Llama", "M37", 3),
}
TARGETED = ("thief", "spitting", "switcher", "coach")


def _magic(title: str, rule: str, cost: str) -> Face:
    letters = {"L": LAMINATOR, "G": GANGSTA, "A": LA_LA}
    return Face(title, rule, cost=tuple(letters[letter] for letter in cost))


MAGIC = {
    "draw-2-from-all": _magic("Draw 2 from all", "M40", "LGA"),
    "discard-a-character": _magic("Discard a character", "M41", "LLG"),
    "draw-1-discarded": _magic("Draw 1 discarded", "M42", "LG"),
    "draw-1-from-all": _magic("Draw 1 from all", "M43", "GGA"),
    "no-more-no-probllama": _magic("No more No Probllama", "M44", "GA"),
    "all-buddhas-from-the-deck": _magic("All Buddhas from the deck", "M45", "LGA"),
    "buddhas-from-all": _magic("Buddhas from all", "M46", "LGA"),
    "all-to-show-cards-for-5-sec": _magic("All to show cards for 5 sec", "M47", "LA"),
    "activate-the-next-faster": _magic("Activate the next faster", "M48", "LG"),
    "win-with-2-buddhas": _magic("Win with 2 Buddhas", "M49", "LAA"),
    "one-wont-draw": _magic("One won't draw", "M50", "GA"),
    "one-to-discard-no-probllamas": _magic("One to discard No Probllamas", "M51", "LA"),
    PROTECT: _magic("Protect King/Queen once", "M52", "LLG"),
    "force-them-to-discard-guards": _magic("Force them to discard Guards", "M53", "GGA"),
    "pick-all-discarded-buddhas": _magic("Pick all discarded Buddhas", "M54", "LAA"),
    "others-to-draw-2-in-next-round": _magic("Others to draw 2 in next round", "M55", "LG"),
    "collect-guards-from-all": _magic("Collect Guards from all", "M56", "LLG"),
    "collect-and-shuffle": _magic("Collect and shuffle", "M57", "GA"),
    "force-them-to-keep-only-4": _magic("Force them to keep only 4", "M58", "LA"),
    "collect-discarded-guards": _magic("Collect discarded Guards", "M59", "LAA"),
}
AIMED_AT_A_PLAYER = ("one-wont-draw", "one-to-discard-no-probllamas")
AIMED_AT_A_CARD = ("discard-a-character",)

FACES = {
    **SYSTEM,
    **ACTIONS,
    LAMINATOR: Face("Laminator", "M10", 7),
    GANGSTA: Face("Gangsta Llama", "M10", 7),
    LA_LA: Face("La La Llama", "M10", 7),
    **MAGIC,
}
COUNTS = {card: face.copies for card, face in FACES.items()}
COSTS = {card: face.cost for card, face in MAGIC.items()}


def title(card: Card) -> str:
    if card == UNSEEN:
        return "a card"
    return FACES[card].title if card in FACES else card
