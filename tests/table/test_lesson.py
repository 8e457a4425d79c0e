import subprocess
import sys
from random import Random

from referee.sim.scene import Scene
from referee.table.lesson import Lesson
from referee.vision import decks
from referee.vision.scanner import Scanner
from tests.vision.filming import record


class Teacher:
    def __init__(self, cards, deck="llaser-llamas"):
        self.scene, self.t = Scene(deck, Random(3)), 0.0
        self.begin(cards)

    def begin(self, cards):
        self.lesson = Lesson("Bought", cards)
        self.wait(self.t + 0.7)

    def wait(self, until):
        while self.t < until:
            self.t += 0.1 if self.scene.busy(self.t + 0.1) else 0.3
            self.lesson.see(self.scene.frame(self.t), self.t, lambda: None)
        return self.lesson.progress

    def show(self, *cards):
        for card in cards:
            if card == "back":
                self.wait(self.scene.set_deck(self.t + 0.3, "red-1", None, 1).clear + 0.3)
            else:
                self.wait(self.scene.place(self.t + 0.3, [card], linger=0.05).clear + 0.3)
        return self.lesson.progress

    def finish(self):
        return self.wait(self.t + 4)

    def read_top(self):
        return Scanner(decks.load_deck("bought")).scan(self.scene.frame(self.t))


def test_look_alikes_are_asked_for_in_turn_and_copies_counted():
    teacher = Teacher(["Red 7", "red-8", "orange-8"])
    assert teacher.lesson.progress.say == "Show red-7."
    progress = teacher.show("red-7", "red-7", "red-7")
    assert (progress.card, progress.done, progress.total, progress.copies) == ("red-8", 1, 4, 3)
    teacher.wait(teacher.scene.nudge(teacher.t).clear + 0.3)
    teacher.wait(teacher.scene.pick_up(teacher.t).clear + 0.3)
    assert teacher.show("red-8", "orange-8").say == "Show any ordinary card, face down."
    teacher.show("back")
    progress = teacher.finish()
    assert progress.finished and progress.saved and "Self-test passed" in progress.say
    assert decks.load_deck("bought").copies == {"red-7": 3}
    teacher.show("red-7")
    assert {(each.card, each.sure) for each in teacher.read_top()} == {
        ("red-7", True),
        ("back", True),
    }


def test_pause_skip_and_again():
    teacher = Teacher(["red-1", "blue-2", "green-3"])
    teacher.lesson.act("pause")
    assert teacher.show("purple-9").paused and teacher.lesson.progress.done == 0
    teacher.lesson.act("resume")
    teacher.show("red-1", "yellow-5")
    teacher.lesson.act("again")
    assert teacher.wait(teacher.scene.take_back(teacher.t).clear + 0.3).card == "blue-2"
    teacher.show("blue-2")
    teacher.lesson.act("skip")
    teacher.lesson.act("skip")
    assert "Not shown: green-3, back." in teacher.finish().say
    assert [(each.card, each.sure) for each in teacher.read_top()] == [("blue-2", True)]


def test_a_stopped_lesson_carries_on_and_one_card_can_be_taught_again():
    cards = ["red-1", "blue-2"]
    teacher = Teacher(cards)
    teacher.show("red-1", "red-1")
    teacher.lesson.act("stop")
    assert teacher.lesson.progress.finished and not decks.has_deck("bought")
    teacher.begin(cards)
    assert teacher.lesson.progress.say == "Carrying on. Show blue-2."
    teacher.show("green-4", "back")
    assert teacher.finish().saved
    teacher.wait(teacher.scene.pick_up(teacher.t).clear + 0.3)
    teacher.begin(["blue-2"])
    teacher.show("blue-2")
    assert teacher.finish().say.startswith("Learned 1 of the 3 cards")
    assert ("blue-2", True) in [(each.card, each.sure) for each in teacher.read_top()]
    assert decks.load_deck("bought").copies == {"red-1": 2}


def test_the_self_test_asks_again_for_cards_that_it_could_confuse():
    teacher = Teacher(["red-1", "blue-2", "green-3", "yellow-4"])
    teacher.show("red-1", "blue-2", "green-3", "red-1", "back")
    progress = teacher.finish()
    assert progress.say == "red-1 and yellow-4 look alike. Show red-1."
    teacher.show("red-1", "yellow-4")
    assert "Self-test passed" in teacher.finish().say


def test_a_disk_that_fails_at_the_end_of_a_lesson_costs_no_card(home):
    teacher = Teacher(["red-1"])
    for folder in ("lessons", "decks"):
        (home / folder).touch()
    teacher.show("red-1", "back")
    progress = teacher.finish()
    assert progress.paused and f"Nothing can be saved in {home}" in progress.say
    (home / "decks").unlink()
    teacher.lesson.act("resume")
    assert teacher.finish().saved and decks.load_deck("bought").cards == ("red-1",)


def test_the_command_numbers_the_cards_of_a_video(tmp_path):
    scene = Scene("llama-drama", Random(2))
    scene.place(0.2, ["6"], linger=0.05)
    scene.place(1.2, ["9"], linger=0.05)
    video = record(scene, tmp_path / "lesson.avi", 2.4, rate=10)
    command = [sys.executable, "-m", "referee", "teach", "mine", "--camera", video]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Show card-2." in done.stdout
    assert decks.load_deck("mine").cards == ("card-1", "card-2")
