"""Where cards can be. A hand is named after its player, who cannot take any of these names."""

Place = str

DECK = "deck"
PILE = "pile"  # the cards in the pile that were seen going there
UNREAD = "unread pile"  # and those that were not
LIFTED = "in the air"
GONE = "out of play"
MISLAID = "in doubt"  # cards that a corrected count left without a place
BOX = "in the box"  # spares, and cards that corrections show to exist
PLACES = (DECK, PILE, UNREAD, LIFTED, GONE, MISLAID, BOX)
