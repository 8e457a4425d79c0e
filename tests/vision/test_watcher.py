from random import Random

import cv2
import numpy as np
import pytest

from referee.printing import art
from referee.sim.scene import Scene
from referee.vision.sightings import BackShown, Placed, TakenBack
from referee.vision.teaching import teach
from referee.vision.watcher import Watcher
from tests.vision.filming import Film, printed_deck
from tests.vision.piles import number_face, plain_face
from tests.vision.soak import Soak, event_of

DECK = "llama-drama"


class Table:
    """Each gesture is played out, and gives the events that were reported for it."""

    def __init__(self, seed=1, deck=DECK, rate=15, stills=False, taught=None, **scenery):
        self.scene = Scene(deck, Random(seed), **scenery)
        self.film = Film(self.scene, taught or deck, rate, stills)
        self.t = 1.0

    def __getattr__(self, gesture):
        def play(*arguments, **options):
            self.timing = getattr(self.scene, gesture)(self.t, *arguments, **options)
            return self.wait(self.timing.clear + 0.7 - self.t)

        return play

    def wait(self, seconds):
        self.t += seconds
        self.seen = self.film.run(self.t)
        return [event for sighting in self.seen if (event := event_of(sighting))]


@pytest.fixture
def table():
    table = Table()
    assert table.place(["3"], neat=False) == [("placed", "3", 1)]
    assert table.place(["7"], seat=1, neat=False) == [("placed", "7", 1)]
    return table


def test_a_card_is_reported_once_and_dated_by_its_landing(table):
    assert table.place(["ghost"], seat=2) == [("placed", "ghost", 1)]
    (placed,) = table.seen
    assert placed.reading.sure and not placed.there_at_start
    assert placed.at == pytest.approx(table.timing.down, abs=1 / 15)
    assert table.wait(5) == []


def test_the_answer_comes_before_the_hand_is_out_of_sight():
    table = Table(rate=30)
    for seat, card in enumerate("258"):
        table.place([card], seat=seat, linger=0.1)
        assert table.film.times[table.seen[0].frame] <= table.timing.clear


@pytest.mark.parametrize("neat", [False, True])
def test_a_twin_on_its_twin_is_another_play(table, neat):
    for seat in range(3):
        assert table.place(["7"], seat=seat, neat=neat) == [("placed", "7", 1)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_twin_is_taken_back_from_a_squared_pile(seed):
    table = Table(seed)
    table.place(["3"])
    table.place(["7"], seat=1)
    assert table.nudge(tidy=True) == []
    for seat in (2, 5):
        assert table.place(["7"], seat=seat, neat=True) == [("placed", "7", 1)]
        assert table.take_back(seat=seat) == [("taken", "7", 1)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_look_alike_laid_on_a_squared_pile_is_not_a_buried_card_uncovered(seed):
    cards = ["red-2", "red-8", "red-6"]
    faces = {card: number_face(card, False) for card in cards}
    table = Table(seed, taught=teach("alike", faces), faces=faces.get)
    for card in cards:
        table.place([card])
    assert table.nudge(tidy=True) == []
    assert table.place(["red-2"], seat=3, neat=True) == [("placed", "red-2", 1)]


def test_fans_are_counted_on_the_pile_and_on_the_strip(table):
    assert table.place(["5"] * 2) == [("placed", "5", 2)]
    assert table.place(["5"] * 3, seat=3) == [("placed", "5", 3)]
    assert table.place(["big"] * 4, "strip") == [("placed", "big", 4)]


@pytest.mark.parametrize("seed", [1, 3])
def test_a_fan_that_hides_a_lone_twin_is_counted_whole(seed):
    table = Table(seed)
    table.place(["3"])
    assert table.place(["3"] * 3, seat=1, neat=True) == [("placed", "3", 3)]


def test_a_neat_twin_is_seen_although_the_light_changes_as_it_comes(table):
    table.scene.switch_light(table.t + 0.33)
    assert table.place(["7"], seat=2, neat=True) == [("placed", "7", 1)]


@pytest.mark.parametrize("seed", [15, 23, 25])
def test_a_pair_whose_lower_card_lands_close_to_a_lone_twin_is_two(seed):
    table = Table(seed)
    table.place(["8"])
    assert table.place(["8"] * 2, seat=1, neat=False) == [("placed", "8", 2)]


@pytest.mark.parametrize("light", ["shade", "sheen"])
def test_a_fan_is_counted_in_uneven_light(light):
    across, down = np.meshgrid(np.arange(1280) - 770, np.arange(720) - 270)
    shade = (0.82 + 0.18 * np.tanh(across / 60))[..., None]
    sheen = 60 * np.exp(-(across**2 + down**2) / 6000)[..., None]
    gain, glow = (shade, 0) if light == "shade" else (1, sheen)
    table = Table()
    table.film.lens = lambda pixels, _: cv2.convertScaleAbs(
        pixels * np.float32(gain) + np.float32(glow)
    )
    table.wait(3)
    for card, copies in (("5", 3), ("8", 2), ("big", 4)):
        assert table.place([card] * copies, neat=False) == [("placed", card, copies)]


def plain_table(seed):
    cards = ["red-2", "blue-3", "green-4", "purple-5"]
    deck = teach("plain", {card: plain_face(card) for card in cards})
    return Table(seed, taught=deck, faces=plain_face), cards


@pytest.mark.parametrize("seed", [1, 2])
def test_a_fan_with_blank_edges_is_counted_by_its_rims(seed):
    table, cards = plain_table(seed)
    for card, copies in zip(cards, (2, 1, 4, 3), strict=True):
        assert table.place([card] * copies, neat=False) == [("placed", card, copies)]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_blank_edge_that_is_knocked_into_view_is_no_copy(seed):
    table, cards = plain_table(seed)
    for card in cards:
        assert table.place([card], neat=False, knock=True) == [("placed", card, 1)]


def test_a_different_card_under_the_top_one_is_no_copy(table):
    assert table.place(["4", "8"]) == [("placed", "8", 1)]


def test_a_hand_that_lingers_gives_one_play(table):
    assert table.place(["9"], linger=1.5) == [("placed", "9", 1)]
    assert table.seen[0].at == pytest.approx(table.timing.down, abs=0.15)


def test_quick_plays_come_in_order(table):
    for seat, card in enumerate("1246"):
        table.scene.place(table.t + 0.5 * seat, [card], seat=seat % 2, linger=0.05, neat=False)
    assert table.wait(3) == [("placed", card, 1) for card in "1246"]


def test_a_card_that_knocks_the_pile_is_one_play(table):
    assert table.place(["2"], knock=True) == [("placed", "2", 1)]
    assert table.place(["2"], knock=True) == [("placed", "2", 1)]


def test_disturbances_are_not_plays(table):
    assert table.nudge() == []
    assert table.wave(rest=1) == []
    assert table.lean() == []
    assert table.switch_light() == []
    assert table.bump() == []
    assert table.nudge(tidy=True) == []
    assert table.place(["1"]) == [("placed", "1", 1)]


def test_a_coloured_light_on_the_pile_is_neither_a_play_nor_a_hand(table):
    x = np.linspace(0, 1, 1280, dtype=np.float32)[None, :, None].repeat(720, 0)
    glow = 1 + x**2 * np.array([-0.1, 0.05, 0.35], np.float32)
    table.film.lens = lambda pixels, _: cv2.multiply(pixels, glow, dtype=cv2.CV_8U)
    assert table.wait(1) == []
    assert table.place(["6"]) == [("placed", "6", 1)]


def test_a_covered_lens_is_not_a_pile_picked_up(table):
    clear = table.film.lens
    table.film.lens = lambda pixels, _: pixels // 40
    assert table.wait(4) == []
    table.film.lens = clear
    assert table.place(["7"]) == [("placed", "7", 1)]


def test_a_camera_held_in_the_hand_is_followed(table):
    began = table.t

    def unsteady(pixels, t):
        sway = t - began
        move = cv2.getRotationMatrix2D((640, 360), np.sin(sway * 1.3), 1 + 0.01 * np.sin(sway))
        move[:, 2] += 9 * np.sin(sway * 2.1), 6 * np.sin(sway * 2.9)
        return cv2.warpAffine(pixels, move, (1280, 720), borderMode=cv2.BORDER_REFLECT)

    table.film.lens, table.scene.busy = unsteady, lambda _: True
    assert table.wait(0.7) == []
    assert table.place(["1"]) == [("placed", "1", 1)]
    assert table.place(["1"], seat=1) == [("placed", "1", 1)]


def test_a_card_taken_back_uncovers_the_one_below(table):
    assert table.take_back() == [("taken", "7", 1)]
    assert table.seen[0].uncovered.card == "3"
    assert table.take_back() == [("taken", "3", 1)]
    assert table.seen[0].uncovered is None


def test_a_neat_card_a_twin_and_a_fan_can_be_taken_back(table):
    for cards, neat in ((["1"], True), (["7"], False), (["4"] * 3, False)):
        table.place(cards, neat=neat)
        assert table.take_back() == [("taken", cards[0], len(cards))]


def test_a_pile_picked_up_is_followed_by_a_new_heap(table):
    heap = table.seen[0].heap
    assert table.pick_up() == [("picked up",)]
    assert table.place(["7"]) == [("placed", "7", 1)]
    assert table.seen[0].heap != heap


def test_a_card_moved_from_the_strip_says_where_it_came_from(table):
    pile = table.seen[0].heap
    table.place(["shy"], "strip")
    strip = table.seen[0].heap
    table.move("strip", "pile")
    left, placed = table.seen
    assert (type(left), left.heap) == (TakenBack, strip)
    assert (placed.heap, placed.moved_from) == (pile, strip)


def test_a_pile_that_is_there_at_the_start_gives_its_top_card(table):
    (placed,) = Watcher(printed_deck(DECK)).see(table.scene.frame(table.t), 0.0)
    assert (placed.reading.card, placed.there_at_start, placed.frame) == ("7", True, 0)


def test_a_hand_in_view_at_the_start_leaves_no_trace():
    table = Table()
    table.scene.wave(0, rest=0.2)
    table.film = Film(table.scene, DECK, start=0.8)
    table.t = 1.5
    for _ in range(2):
        table.scene.place(table.t, ["5"], linger=0.05)
        table.scene.take_back(table.t + 0.9)
        assert table.wait(1.9) == [("placed", "5", 1), ("taken", "5", 1)]


def test_an_untaught_card_is_never_sure():
    def face(card):
        return np.asarray(art.face("llamasters", card, 240))[..., ::-1].copy()

    table = Table(faces=face)
    table.place(["thief"])
    table.wait(2)
    (placed,) = table.film.sightings
    assert isinstance(placed, Placed) and not placed.reading.sure


def test_coded_backs_tell_each_draw_and_the_shuffle():
    table = Table(coded_backs=True)
    assert table.set_deck("4", 100, 20) == [("back", 100, False)]
    assert table.set_deck("4", 2001, 19) == [("back", 2001, False)]
    assert isinstance(table.seen[0], BackShown) and table.seen[0].card == "4"
    assert table.set_deck("9", 7, 19) == [("backs gone",), ("back", 7, False)]
    assert [outline.card for outline in table.film.watcher.outlines] == [None]


def test_plain_backs_tell_only_of_a_buddha():
    table = Table(deck="llamasters")
    assert table.set_deck("thief", None, 20) == [("back", None, False)]
    assert table.set_deck("sloth", None, 19) == []
    assert table.set_deck("buddha", None, 18) == [("back", None, True)]
    assert table.set_deck("king", None, 17) == [("back", None, False)]


def test_stills_from_a_moving_camera_give_each_card_once():
    table, random = Table(stills=True), np.random.default_rng(1)

    def elsewhere(pixels, _):
        move = cv2.getRotationMatrix2D((640, 360), random.normal(0, 4), random.uniform(0.95, 1.2))
        move[:, 2] += random.normal(0, 20, 2)
        return cv2.warpAffine(pixels, move, (1280, 720), borderMode=cv2.BORDER_REFLECT)

    table.film.lens = elsewhere
    for card in "3771":
        assert table.place([card], neat=False) == [("placed", card, 1)]
        assert table.wait(1) == []
    assert table.nudge() == []


def test_stills_may_change_their_size_and_turn_upright():
    table = Table(stills=True)
    table.place(["3"])
    table.film.lens = lambda pixels, _: np.rot90(cv2.resize(pixels[:, 200:], (1620, 1080))).copy()
    assert table.wait(1) == []
    assert table.place(["8"], neat=False) == [("placed", "8", 1)]


def test_random_play_is_followed_without_a_slip():
    soak = Soak(seed=2)
    soak.play(20)
    assert len(soak.expected) > 12
    assert list(soak.slips()) == []
