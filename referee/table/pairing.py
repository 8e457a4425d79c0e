"""Which phone is whose. A phone claims a button, and whoever holds that button down grants it.

A hold, because seats are tapped all through a game: any tap would let a stranger's claim in.
"""

from dataclasses import dataclass, field

from msgspec import Struct

from referee.devices.buttons import CONTROL
from referee.errors import BadInput
from referee.table.views import Onlooker, You

CLAIM_SECONDS = 20.0
MOST_PHONES = 200
MOST_HOSTS = 8
MOST_ONLOOKERS = 12

Phone = str


class Paired(Struct):
    """What is kept across restarts."""

    seats: dict[int, Phone] = {}
    hosts: list[Phone] = []


@dataclass(frozen=True, slots=True)
class _Claim:
    button: int
    made: float


@dataclass
class Pairing:
    paired: Paired
    onlookers: dict[Phone, Onlooker] = field(default_factory=dict)
    _claims: dict[Phone, _Claim] = field(default_factory=dict)
    _contested: dict[int, float] = field(default_factory=dict)  # button: when its claims clashed
    _notes: dict[Phone, str] = field(default_factory=dict)
    _asked: int = 0

    def seat_of(self, phone: Phone | None) -> int | None:
        return next((seat for seat, own in self.paired.seats.items() if own == phone), None)

    def claim(self, phone: Phone, button: int, now: float) -> None:
        self._claims.pop(phone, None)
        rivals = [other for other, claim in self._claims.items() if claim.button == button]
        for rival in rivals:
            del self._claims[rival]
            self._contested[button] = now
        # A clash lingers, or the loser of the button would be whoever asked again first.
        if now < self._contested.get(button, -CLAIM_SECONDS) + CLAIM_SECONDS / 2:
            for asker in (*rivals, phone):
                self._note(asker, "Two phones asked for that button. Try again in ten seconds.")
        else:
            self._claims[phone] = _Claim(button, now)
            self._note(phone, f"Hold {_button_name(button)} down until the chime.")

    @property
    def claimed(self) -> set[int]:
        return {claim.button for claim in self._claims.values()}

    def claimant(self, button: int, pressed_at: float) -> Phone | None:
        """Who asked for this button. Asking during a hold would steal one made for another end."""
        for phone, claim in self._claims.items():
            if claim.button == button:
                if claim.made <= pressed_at:
                    return phone
                self._note(phone, f"Too soon. Let go, then hold {_button_name(button)} again.")
        return None

    def grant(self, phone: Phone, button: int) -> None:
        self._claims.pop(phone, None)
        self._notes.pop(phone, None)
        self.onlookers.pop(phone, None)
        if button == CONTROL:
            others = [host for host in self.paired.hosts if host != phone]
            self.paired.hosts = [*others, phone][-MOST_HOSTS:]
        else:
            seats = {seat: own for seat, own in self.paired.seats.items() if own != phone}
            self.paired.seats = seats | {button: phone}

    @property
    def deadline(self) -> float | None:
        return min((claim.made + CLAIM_SECONDS for claim in self._claims.values()), default=None)

    def expire(self, now: float) -> None:
        for phone, claim in list(self._claims.items()):
            if now >= claim.made + CLAIM_SECONDS:
                del self._claims[phone]
                self._note(phone, f"Nobody held {_button_name(claim.button)}. Ask again.")

    def ask_to_watch(self, phone: Phone, name: str) -> None:
        if self.seat_of(phone) is not None or phone in self.paired.hosts:
            raise BadInput("A player's or the host's phone cannot have the full view.")
        if phone not in self.onlookers:
            if len(self.onlookers) >= MOST_ONLOOKERS:
                raise BadInput(f"{MOST_ONLOOKERS} onlookers have asked already.")
            self._asked += 1
            self.onlookers[phone] = Onlooker(self._asked, name or "An onlooker", admitted=False)

    def admit(self, number: int) -> Onlooker:
        for phone, onlooker in self.onlookers.items():
            if onlooker.number == number:
                self.onlookers[phone] = Onlooker(number, onlooker.name, admitted=True)
                return onlooker
        raise BadInput("That onlooker is no longer asking.")

    def everyone(self) -> dict[Phone, You]:
        """Each phone that is more than a stranger."""
        phones = {*self.paired.seats.values(), *self.paired.hosts, *self._notes, *self.onlookers}
        return {phone: self._you(phone) for phone in phones}

    def _you(self, phone: Phone) -> You:
        claim, onlooker = self._claims.get(phone), self.onlookers.get(phone)
        waiting = "Ask the host to let you in." if onlooker and not onlooker.admitted else ""
        return You(
            seat=self.seat_of(phone),
            host=phone in self.paired.hosts,
            claiming=claim.button if claim else None,
            say=self._notes.get(phone, waiting),
        )

    def _note(self, phone: Phone, say: str) -> None:
        self._notes[phone] = say
        if len(self._notes) > MOST_PHONES:
            del self._notes[next(iter(self._notes))]


def _button_name(button: int) -> str:
    return "the control button" if button == CONTROL else f"seat {button + 1}'s button"
