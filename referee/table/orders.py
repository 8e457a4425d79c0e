"""Carries out what phones ask, once their role is known to cover it."""

from referee.devices.cues import Cue
from referee.errors import BadInput
from referee.rules.game import Setup
from referee.rules.games import game_named
from referee.rules.moves import DropPlayer, LoseCard, Move, Player, SetCount, SetTurn
from referee.rules.record import parse_move
from referee.table import by_hand, corrections
from referee.table import commands as asks
from referee.table.commands import Command, NotAllowed
from referee.table.make_up import made_up
from referee.table.pairing import Phone
from referee.table.referee import Referee
from referee.table.settings import tidy_name
from referee.table.sitting import Sitting


def check_role(referee: Referee, phone: Phone, command: Command) -> None:
    seat = referee.pairing.seat_of(phone)
    match command:
        case asks.Claim() | asks.AskToWatch():
            allowed = True
        case asks.Answer():
            allowed = seat is not None
        case asks.MyTurn() | asks.Rename():
            allowed = seat == command.seat
        case _:
            allowed = False
    if not allowed and phone not in referee.pairing.paired.hosts:
        raise NotAllowed("Only the host's phone can do that.")


def carry_out(referee: Referee, phone: Phone, command: Command, now: float) -> None:
    match command:
        case asks.Claim():
            referee.pairing.claim(phone, command.button, now)
        case asks.AskToWatch():
            _check_onlookers_welcome(referee)
            referee.pairing.ask_to_watch(phone, tidy_name(command.name))
        case asks.Admit():
            _check_onlookers_welcome(referee)
            onlooker = referee.pairing.admit(command.onlooker)
            referee.announce(Cue.SEAT, f"{onlooker.name} is watching, and can see the deck.")
        case asks.Sound():
            referee.change(volume=command.volume, quiet=command.quiet, voice=command.voice)
        case asks.Rename():
            check_between_games(referee)
            _rename(referee, command.seat, tidy_name(command.name))
        case asks.Choose():
            check_between_games(referee)
            choose(referee, command)
        case asks.Steer():
            _steer(referee, command, now)
        case asks.EnterCard() if referee.awaits_start_card:
            referee.start(now, command.card)
        case _:
            _correct(referee.playing(), command, now)


def choose(referee: Referee, choice: asks.Choose) -> None:
    """Puts away any game that is on, but only once the choice is known to be good."""
    settings = referee.settings
    game = game_named(choice.game or settings.game)
    decks, house, attacks = settings.decks, settings.house, settings.attacks
    if choice.deck is not None:
        made_up(Setup(game.name, ()), choice.deck, game)
        decks = decks | {game.name: choice.deck}
    if choice.house is not None:
        if unknown := sorted(set(choice.house) - set(game.switches)):
            raise BadInput(f"{game.title} has no house rule {unknown[0]!r}.")
        house = house | {game.name: tuple(dict.fromkeys(choice.house))}
    if choice.attacks is not None:
        deck = decks.get(game.name, game.deck)
        if deck == game.deck:
            raise BadInput("The printed deck's attacks have fixed numbers. Choose a taught deck.")
        game.start(Setup(game.name, ("one", "two"), attacks=choice.attacks))
        attacks = attacks | {deck: choice.attacks}
    referee.set_aside()
    referee.change(game=game.name, decks=decks, house=house, attacks=attacks)
    if choice.seats is not None:
        referee.keep_seats(choice.seats)
    if choice.teams is not None:
        referee.change(teams=choice.teams)


def _rename(referee: Referee, seat: int, name: str) -> None:
    """Calls and wins go by name, so taking another seat's is changing places with it."""
    names = referee.settings.names
    namesakes = [other for other in names if name and names[other].casefold() == name.casefold()]
    referee.change(names=names | dict.fromkeys(namesakes, names.get(seat, "")) | {seat: name})


def _steer(referee: Referee, command: asks.Steer, now: float) -> None:
    match command.action:
        case "start":
            referee.start(now)
        case "lobby":
            referee.set_aside()
        case "take-up":
            referee.take_up(now)
        case "pause" | "resume":
            referee.pause(command.action == "pause")
        case "undo":
            corrections.undo(referee.playing())
        case "redo":
            corrections.redo(referee.playing())
        case "overrule":
            corrections.overrule(referee.playing())


def _correct(sitting: Sitting, command: Command, now: float) -> None:
    match command:
        case asks.Answer():
            corrections.answer(sitting, command.question, command.card)
        case asks.CorrectCard():
            corrections.correct_card(sitting, command.step, command.card)
        case asks.EnterCard():
            by = None if command.seat is None else _player(sitting, command.seat)
            by_hand.enter_card(sitting, command.card, command.copies, by, now)
        case asks.ClearPile():
            by_hand.clear_pile(sitting, now)
        case asks.EnterMove():
            sitting.tell(parse_move(command.line, sitting.opening.setup), now)
        case asks.MyTurn():
            _amend(sitting, SetTurn(_player(sitting, command.seat)), now)
        case asks.CorrectCount():
            place = "deck" if command.seat is None else _player(sitting, command.seat)
            _amend(sitting, SetCount(place, command.count), now)
        case asks.DropSeat():
            _amend(sitting, DropPlayer(_player(sitting, command.seat)), now)
        case asks.LostCard():
            _amend(sitting, LoseCard(corrections.known_card(sitting, command.card)), now)


def _amend(sitting: Sitting, correction: Move, now: float) -> None:
    """A correction that makes no sense is the asker's slip, and no foul for the table to hear."""
    verdict = sitting.game.judge(sitting.match.outcome.best.line.state, correction)
    if not verdict.legal:
        raise BadInput(verdict.say)
    sitting.tell(correction, now)


def _player(sitting: Sitting, seat: int) -> Player:
    for player, own in sitting.opening.seats.items():
        if own == seat:
            return player
    raise BadInput(f"Nobody is playing in seat {seat + 1}.")


def check_between_games(referee: Referee) -> None:
    if not referee.between_games:
        raise BadInput("That can change only between games.")


def _check_onlookers_welcome(referee: Referee) -> None:
    if referee.playing().game.manners.knocks_out:
        raise BadInput(f"In {referee.game.title}, only knocked-out players see the deck.")
