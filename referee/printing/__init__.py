"""Card art, printable decks and the mat."""
