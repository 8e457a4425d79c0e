"""What a player's choices suggest about their hand, as factors on spectators' odds.

People spend action cards and collectibles, and are left holding Buddhas and Guards. The factors
were fitted to the simulator's bots.
"""

from referee.rules.llamasters.cards import (
    ACTIONS,
    BUDDHA,
    COLLECTIBLES,
    GUARD,
    NO_PROBLLAMA,
    PRIORITY,
)

ENDS_A_TURN = {
    **dict.fromkeys(ACTIONS, 0.8),
    **dict.fromkeys(COLLECTIBLES, 0.9),
    NO_PROBLLAMA: 0.9,
    PRIORITY: 0.88,
}
PLAYS_AN_ACTION = {BUDDHA: 1.11, GUARD: 1.04}
