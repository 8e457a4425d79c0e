"""What everyone may see of the referee's state: the public view and the seat lights."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from referee.devices.buttons import SEATS
from referee.devices.cues import Cue
from referee.devices.lights import Light
from referee.rules.game import Game, Public
from referee.rules.gestures import Laid
from referee.rules.moves import Draw, Player
from referee.table.calls import Call, as_typed
from referee.table.journal import Opening
from referee.table.referee import Referee
from referee.table.sitting import Sitting
from referee.table.views import AccountLine, CallView, SeatView, View

ACCOUNT_LINES = 40


def public_view(referee: Referee) -> View:
    if referee.sitting:
        return _game_view(referee, referee.sitting)
    settings = referee.settings
    teams = _team_numbers(settings.teams if referee.game.has_teams else ())
    return View(
        phase="lobby",
        game=settings.game,
        title=referee.game.title,
        deck=settings.deck,
        house=settings.house.get(settings.game, ()),
        seats=tuple(
            SeatView(seat=seat, player=player, name=settings.name(seat), team=teams.get(seat))
            for seat, player in settings.players().items()
        ),
        prompt=referee.prompt,
        awaits_start_card=referee.awaits_start_card,
    )


def call_view(game: Game[Any], names: Mapping[Player, str], call: Call, number: int) -> CallView:
    rule_text, book = game.rule_text(call.rule) if call.rule else ("", False)
    say = as_typed(call.say, names)
    return CallView(
        number=number, cue=call.cue, say=say, rule=call.rule, rule_text=rule_text, book=book
    )


def lights(referee: Referee) -> list[Light]:
    wanted = _wanted_lights(referee) | dict.fromkeys(referee.pairing.claimed, Light.BLINK)
    return [wanted.get(seat, Light.OFF) for seat in SEATS]


def _wanted_lights(referee: Referee) -> dict[int, Light]:
    sitting = referee.sitting
    if sitting is None:
        light = Light.BLINK if referee.seats_remembered else Light.ON
        return dict.fromkeys(referee.settings.seats, light)
    standing, seats, race = sitting.standing, sitting.opening.seats, sitting.presses.race
    if sitting.over:
        return {seats[winner]: Light.BLINK for winner in standing.public.winners}
    if race and race.open:
        return {seats[player]: Light.ON for player, _ in race.times}
    if sitting.paused or standing.public.duty is None:
        return {}
    held_up = standing.foul or standing.question or standing.awaited
    return {seats[standing.public.duty.player]: Light.BLINK if held_up else Light.ON}


def position_view(game: Game[Any], opening: Opening, public: Public) -> View:
    """The part of a view that the position alone decides."""
    setup = opening.setup
    teams = _team_numbers(setup.teams)
    return View(
        phase="over" if public.over else "playing",
        game=setup.game,
        title=game.title,
        deck=opening.deck,
        house=setup.house,
        seats=tuple(
            SeatView(
                seat=seat,
                player=player,
                name=opening.names[player],
                team=teams.get(player),
                notes=public.notes.get(player, ()),
                known=public.known.get(player, ()),
            )
            for player, seat in opening.seats.items()
        ),
        prompt="",
        turn=public.turn,
        out=public.out,
        winners=public.winners,
        draw_pile=public.draw_pile,
        hands=public.hands,
        danger=public.danger,
        pile=public.pile,
        clockwise=public.clockwise,
        playable=as_typed(public.playable, opening.names),
    )


def _team_numbers(teams: Iterable[Iterable[object]]) -> dict[object, int]:
    return {member: number for number, team in enumerate(teams) for member in team}


def _game_view(referee: Referee, sitting: Sitting) -> View:
    standing, race, names = sitting.standing, sitting.presses.race, sitting.opening.names
    view = position_view(sitting.game, sitting.opening, standing.public)
    foul, question = standing.foul, standing.question
    return replace(
        view,
        phase="paused" if sitting.paused else view.phase,
        prompt=as_typed(referee.prompt, names),
        counts_sure=not any(entry.basis == "unknown" for entry in standing.entries),
        account=_account(sitting),
        race=race.view() if race else None,
        question=question and replace(question, say=as_typed(question.say, names)),
        foul=foul and call_view(sitting.game, names, Call(Cue.FOUL, foul.say, foul.rule), 0),
    )


def _account(sitting: Sitting) -> tuple[AccountLine, ...]:
    recent = sitting.match.gestures[-4 * ACCOUNT_LINES :]
    cards = {gesture.step: gesture.card for gesture in recent if isinstance(gesture, Laid)}
    return tuple(
        AccountLine(
            step=entry.step,
            say=as_typed(entry.say, sitting.opening.names),
            rule=entry.rule,
            card=None
            if isinstance(entry.move, Draw) or entry.basis == "inferred"
            else cards.get(entry.step),
            basis=entry.basis,
        )
        for entry in sitting.standing.entries[-ACCOUNT_LINES:]
        if entry.say
    )
