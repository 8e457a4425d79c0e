"""The rules of Llama Drama in our words: what the book says, then what we ruled."""
# ruff: noqa: E501

from referee.rules.rulebook import Rule

SWITCHES = {
    "four_clears": "Four alike in a row clear the pile like a Magic Llama (D19).",
    "free_pickup": "You may pick up the pile even when you could play (D5).",
}

RULES = {
    "D1": Rule(ruling="Two to four players use one deck, and five to eight use two."),
    "D2": Rule("Everyone is dealt three cards face down, three face up on top of them, and a hand of five. The rest are the draw pile, and the pile starts empty."),
    "D3": Rule("Anyone may begin, and turns go round the table.", "They go clockwise, and nobody trades cards between hand and table."),
    "D4": Rule("Play one card from your hand, or several alike, that equal or beat the top card.", "Put a set down all at once. You need not play every copy that you hold."),
    "D5": Rule("If you cannot play, pick up the whole pile, and your turn is over.", "You may not pick up by choice or draw to save yourself. The next player starts a new pile."),
    "D6": Rule("After your turn, draw back up to five cards for as long as the draw pile lasts."),
    "D7": Rule(ruling="Draw back up to five before an extra turn as well. Cleared cards are gone for good."),
    "D8": Rule("A number takes the same or a higher number, or any special. Shy takes 1 to 4 or any special but Big. Big takes no number, and any special but Shy. Baby or an empty pile takes anything."),
    "D9": Rule("Magic Llama clears the pile out of the game, and you go again.", "It is cleared with the pile, and a set of them earns just one extra turn."),
    "D10": Rule("Ghost Llama counts as the card under it."),
    "D11": Rule(ruling="Look down through all the Ghosts to the first other card, and play on that. If there is none, anything goes. A Ghost makes a set only with other Ghosts."),
    "D12": Rule(ruling="Shy and Big limit play only while they are the top card or under nothing but Ghosts."),
    "D13": Rule("Once your hand is empty play your face-up cards, and after them your face-down cards."),
    "D14": Rule(ruling="Face-up cards that are alike can be a set, but a set comes all from the hand or all from the table. Face-down cards are turned one at a time, unseen."),
    "D15": Rule("If a table card cannot be played, pick it up along with the pile, and play from your hand until that is empty again."),
    "D16": Rule(ruling="You must play a face-up card if one fits. If none does, choose one to pick up with the pile."),
    "D17": Rule("Whoever first has no cards at all wins.", "Any card that can be played will do as the last, even Magic Llama."),
    "D18": Rule(ruling="If the same pick-ups go round and round, the players may agree to call it a draw."),
    "D19": Rule(ruling="Four alike in a row have no special effect."),
}  # fmt: skip
