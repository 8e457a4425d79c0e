"""The llama: a head about 18 wide centred on the origin, with a choice of bodies and moods."""

from typing import Literal

import numpy as np

from referee.printing.pen import CREAM, GOLD, INK, PINK, RED, TEAL, WHITE, Pen, mix
from referee.printing.shapes import arc, blob, box, curve, heart, oval, poly, star, woolly

Eyes = Literal["open", "happy", "shut", "wide", "sly", "cross", "sad", "wink", "star", "love"]
Mouth = Literal["smile", "grin", "teeth", "oh", "frown", "smirk", "tongue"]
Pose = Literal["head", "bust", "stand", "leap", "rest", "sit", "squat", "dance"]

_HOOF = "#5b4057"
_LEGS = {
    "stand": ("-14,30 -14,44", "5,30 5.5,44", "-20,30 -20.5,44.5", "-1,30 -1,44.5"),
    "leap": ("-15,32 -21,38 -28,40", "4,27 13,26 17,31", "-20,29 -27,32 -33,32", "0,32 9,34 12,39"),
    "dance": ("-14,30 -13,44", "4,26 12,24 15,18", "-20,29 -27,34 -32,30", "-1,30 1,44.5"),
    "squat": ("4,32 14,33 11,43", "-4,32 -14,33 -11,43"),
}


def llama(
    pen: Pen,
    pose: Pose = "bust",
    wool: str = CREAM,
    eyes: Eyes = "open",
    mouth: Mouth = "smile",
    *,
    tilt: float = 0,
    blanket: str = RED,
    hair: str | None = None,
    droop: float = 0,
) -> Pen:
    """Draws a llama facing right, and returns a pen on its head for hats and spectacles."""
    if pose != "head":
        _body(pen, pose, wool, blanket)
    head = pen.at(0, 0, turn=tilt)
    for side in head.both():
        ear = side.at(5.2, -5.5, turn=6 + droop)
        ear.ink(wool, blob("-1.9,0 -1.6,-5 -1.2,-10 -.6,-13 1.9,-10.6 3,-5.5 2.2,0"))
        ear.fill(mix(PINK, wool, 0.2), blob("-.4,-2 -.2,-6 .2,-10 1.6,-6.5 1.3,-2"))
    head.ink(wool, blob("0,-8 6,-7 8.4,-2 9,3.5 6.2,8.6 0,10.2 -6.2,8.6 -9,3.5 -8.4,-2 -6,-7"))
    head.ink(hair or mix(wool, WHITE, 0.45), woolly(oval(0, -7.6, 5.6, 2.5), 3.6))
    head.fill(mix(wool, "#ff5c8a", 0.5), oval(-6.4, 2.9, 1.7, 1.2), oval(6.8, 2.9, 1.6, 1.2))
    _eye(head.at(-3.9, -1.1), "open" if eyes == "wink" else eyes, wool, 1)
    _eye(head.at(4.5, -1.1, way=-1), "happy" if eyes == "wink" else eyes, wool, -1)
    _muzzle(head.at(0.6, 5.6), mouth, wool)
    return head


def leg(pen: Pen, path: str, wool: str = CREAM) -> None:
    """A leg along the path, with a cloven hoof at its end."""
    points = curve(path)
    pen.tube(wool, 3.9, points)
    dx, dy = points[-1] - points[-3]
    hoof = pen.at(points[-1, 0], points[-1, 1], turn=float(np.degrees(np.arctan2(-dx, dy))))
    hoof.ink(_HOOF, box(0, 0.8, 4.1, 2.8, 1))
    hoof.line(INK, 0.45, poly("0,.9 0,2.2"))


def _body(pen: Pen, pose: Pose, wool: str, blanket: str) -> None:
    shade = mix(wool, "#8a5a7a", 0.25)
    legs = _LEGS.get(pose, ())
    for number, path in enumerate(legs):
        leg(pen, path, shade if number < len(legs) - 2 else wool)
    if pose == "bust":
        outline = "0,2 5.8,6 6.2,17 10,26 13,42 0,46 -13,42 -10,26 -6.2,17 -5.8,6"
    elif pose in ("sit", "squat"):
        outline = "0,2 5.4,6 5.8,16 10,24 10,33 0,36 -10,33 -10,24 -5.8,16 -5.4,6"
    else:
        outline = "0,2 5.4,6 6,16 8,26 4,34 -9,36 -21,34 -24,26 -19,20 -9,19.5 -5.8,15 -5.4,6"
        pen.ink(wool, woolly(oval(-25.5, 20, 2.6, 3), 3))
    if pose == "sit":
        for side in pen.both():
            leg(side, "7,31.5 11,34 16,33.5", wool)
    pen.ink(wool, woolly(blob(outline), 4.4))
    pen.fill(shade, oval(0, 9, 5.6, 3.4))
    curls = [(-2, 15.5), (2.4, 19), (1, 27)]
    pen.line(shade, 0.5, *(arc(x, y, 1.2, 20, 140) for x, y in curls))
    if pose not in ("bust", "sit", "squat"):
        _saddle(pen.at(-12, 24), blanket)
        if pose == "rest":
            leg(pen, "-20,34.5 -15,35.4 -11,35.4", wool)
            leg(pen, "0,34.5 5,35.4 10,35.4", wool)


def _saddle(pen: Pen, colour: str) -> None:
    pen.ink(GOLD, *(oval(x, 7, 1) for x in (-4.8, -1.6, 1.6, 4.8)))
    pen.ink(colour, box(0, 0, 13, 12, 2))
    pen.line(WHITE, 0.8, poly("-5.4,1 -3.6,-1 -1.8,1 0,-1 1.8,1 3.6,-1 5.4,1"))
    pen.fill(GOLD, box(0, 3.3, 13, 1.1))
    pen.fill(TEAL, box(0, -3.3, 13, 1.1))


def _eye(pen: Pen, eyes: Eyes, wool: str, way: int) -> None:
    """Drawn with the nose to the right."""
    if eyes == "happy":
        pen.line(INK, 0.75, arc(0, 0.8, 1.8, 195, 150))
    elif eyes == "shut":
        pen.line(INK, 0.7, arc(0, -0.8, 1.9, 15, 150), poly("-1.5,.4 -2.4,1.1"))
    elif eyes == "star":
        pen.ink(GOLD, star(0, 0, 2.6))
    elif eyes == "love":
        pen.ink(RED, heart(0, 0, 2.1))
    elif eyes in ("open", "sad"):
        pen.fill(INK, oval(0, 0, 1.75, 2.1))
        pen.fill(WHITE, oval(0.5 * way, -0.75, 0.68), oval(-0.55 * way, 0.85, 0.3))
        pen.line(INK, 0.5, poly("-1.2,-1.1 -2.4,-1.8" if eyes == "open" else "-2.4,-2 .9,-3.3"))
    else:
        pen.ink(WHITE, oval(0, 0, 2, 2.1))
        pen.fill(INK, oval(0.55 * way, 0.1 if eyes == "wide" else 0.6, 1.05))
        if eyes != "wide":
            lid = arc(0, 0, 2.2, 185 if eyes == "sly" else 212, 170 if eyes == "sly" else 150)
            pen.fill(mix(wool, INK, 0.2), lid)
            pen.line(INK, 0.75, lid[[0, -1]] * 1.1)


def _muzzle(pen: Pen, mouth: Mouth, wool: str) -> None:
    muzzle = oval(0, 0, 4.7, 4.3)
    pen.fill(mix(wool, WHITE, 0.7), muzzle)
    pen.loop(mix(wool, INK, 0.3), 0.3, muzzle)
    if mouth in ("grin", "oh"):
        pen.ink("#7c1f3d", oval(0, 1.8, 1.5, 1.9) if mouth == "oh" else arc(0, 0.7, 2.8, 0, 180))
        pen.fill(PINK, oval(0, 2.7, 1.2, 0.8))
    if mouth == "tongue":
        pen.ink(PINK, box(0.3, 2.6, 2.4, 3.8, 1.2))
    if mouth == "teeth":
        pen.ink(WHITE, box(-0.85, 1.9, 1.2, 2.2, 0.3), box(0.85, 1.9, 1.2, 2.2, 0.3))
    lips = {
        "frown": ["0,.4 -1.4,.8 -2.5,2", "0,.4 1.4,.8 2.5,2"],
        "smirk": ["-2.2,1 0,1.2 2,.8 3.2,-.4"],
        "oh": [],
        "grin": [],
    }.get(mouth, ["0,.2 -1.5,1.2 -3,.2", "0,.2 1.5,1.2 3,.2"])
    pen.line(INK, 0.55, poly("0,-1.5 0,.4"), *map(curve, lips))
    pen.fill(_HOOF, blob("0,-2.7 1.7,-2.8 1.3,-1.7 0,-1 -1.3,-1.7 -1.7,-2.8"))
