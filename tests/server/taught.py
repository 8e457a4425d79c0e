"""Taught decks for the pages to show, and a camera for them to teach one at."""

from random import Random

import numpy as np

from referee.sim.scene import Scene
from referee.table.lesson import Lesson
from referee.vision.decks import TaughtDeck, save_deck
from referee.vision.preview import preview


def teach_by_hand(name, *cards):
    shades = {card: np.full((288, 206, 3), 40 * n, np.uint8) for n, card in enumerate(cards)}
    save_deck(TaughtDeck(name, shades))


class Classroom:
    """The box's eye, with a real lesson and a rendered table, but no process of its own."""

    def __init__(self, box, deck):
        self._box, self._scene, self._now = box, Scene(deck, Random(1)), 0.0
        self._picture = preview(self._scene.frame(0.0), ())
        box.attach(self)

    def watch(self, deck_name):
        pass

    def preview(self):
        return self._picture

    def teach(self, deck_name, cards):
        self._lesson = Lesson(deck_name, cards)
        self._box.deliver(self._lesson.progress)

    def lesson(self, action):
        self._lesson.act(action)
        self._box.deliver(self._lesson.progress)

    def show(self, card):
        self.film(0.2)
        self.film(self._scene.place(self._now, [card], linger=0.05).clear - self._now + 0.6)

    def film(self, seconds, rate=10):
        for _ in range(round(seconds * rate)):
            self._now += 1 / rate
            self._lesson.see(frame := self._scene.frame(self._now), self._now, lambda: None)
        self._picture = preview(frame, ())
        self._box.deliver(self._lesson.progress)
