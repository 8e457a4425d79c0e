"""The rules of Llaser Llamas in our words: what the book says, then what we ruled."""
# ruff: noqa: E501

from referee.rules.rulebook import Rule

SWITCHES = {
    "wrap": "15 and 1 count as neighbours (L6).",
    "shield_uses_turn": "A block is all of the blocker's turn (L14).",
    "llast_penalty": "In Llast Llama, a forgotten call costs two cards (L21).",
}

RULES = {
    "L1": Rule("Deal eight cards each, then shuffle Llamageddon and the Ultimate Shield into the rest. Turn up the top card to start the pile."),
    "L2": Rule(ruling="An attack that starts the pile has no effect. If Llamageddon or the Ultimate Shield turns up, shuffle it back and turn up another."),
    "L3": Rule("The youngest player begins, or someone next to the dealer.", "Turns pass clockwise. The referee takes the first player listed as the starter."),
    "L4": Rule("On your turn draw a card, then play one with the top card's colour, its number, or a number next to it. If you have none, draw until you do."),
    "L5": Rule(ruling="Stop drawing as soon as you can play, even if the card that fits is a Shield."),
    "L6": Rule(ruling="The numbers do not wrap round, so 1 and 15 are not neighbours."),
    "L7": Rule(ruling="The Ultimate Shield is played on Llamageddon and on nothing else."),
    "L8": Rule(ruling="The pile is never shuffled into a new draw pile, and in Classic running out of cards does not win."),
    "L9": Rule("Llazy Llama makes the next player miss a turn."),
    "L10": Rule("Llarceny Llama lets you trade one card with any player, taking theirs unseen.", "You choose the card that you give."),
    "L11": Rule("Time Warp makes you play a second card.", "It must match the Time Warp, and acts as usual. If you have none, your turn ends with no draw."),
    "L12": Rule("Llater Llama turns the order of play round; no other attack does.", "With two players, your opponent still goes next."),
    "L13": Rule("The next player can play a Shield to cancel an attack, and the order of play stays as it was."),
    "L14": Rule(ruling="A Shield of any colour blocks, if it comes before the effect and from the player who was next when the attack landed. Their Shield at that moment is always a block, and they then take a full turn on that 15."),
    "L15": Rule("Whoever draws Llamageddon plays it at once, and each of the others has one chance to answer.", "The drawer's turn ends there, and they keep what they had drawn."),
    "L16": Rule(ruling="Answer in the order of play and without drawing: play a shield, or pass, which in Classic you may do while holding one. The first shield ends the round."),
    "L17": Rule("A Shield sends Llamageddon back to the draw pile, and the game goes on.", "Shuffle it in. The player after its drawer goes next, on that Shield."),
    "L18": Rule("The Ultimate Shield defeats Llamageddon and makes its drawer the Llama Lloser.", "That ends the game, and all the others win."),
    "L19": Rule("If nobody answers, the drawer is the Awesome Alpaca and wins, and the others are Llama Llosers."),
    "L20": Rule("In Llast Llama a turn does not begin with a draw. Draw only if you cannot play, and stop when you can."),
    "L21": Rule("In Llast Llama, say \"Llast Llama\" when you are down to one card.", "Say it before the next card is played. If you forget, you are only reminded."),
    "L22": Rule("In Llast Llama, playing your last card wins.", "You win alone and at once, even if that card is an attack or answers Llamageddon."),
    "L23": Rule("In Llast Llama you must answer Llamageddon if you can.", "So you may not pass while you hold a shield."),
    "L24": Rule(ruling="In Llast Llama, the Ultimate Shield goes on any card when it is all that you hold."),
}  # fmt: skip
