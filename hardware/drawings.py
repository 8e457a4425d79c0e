"""Redraws the wiring diagram, the camera mount and their tables from the pin map and the mat.

Run `python -m referee.hardware.drawings` after changing either.
"""

import re
from math import radians, tan
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from referee.backcode import CARD_MM
from referee.devices.frames import FRAME_WIDTH
from referee.devices.picamera import MOUNT_METRES
from referee.devices.pinmap import PINS
from referee.printing import mat

FOLDER = Path(__file__).parent
HEADER = PiBoardInfo.from_revision(0xD04170).headers["J8"].pins  # the same on every 40-pin Pi
MAT_MARGIN_MM = 25  # cards overhang the mat, and nobody aims a camera exactly
LEAST_PIXELS_A_MM = 2.0
INK, GREY, BLUE, AMBER, RED, GREEN = (
    "#22303c", "#8a949e", "#1c6bb8", "#b86a00", "#c62d2d", "#2c7d47"
)  # fmt: skip


class Lens(NamedTuple):
    name: str
    across_degrees: float
    down_degrees: float

    def view_mm(self, height: float) -> tuple[float, float]:
        across, down = (2 * height * tan(radians(angle / 2)) for angle in self[1:])
        return across, down

    def pixels_a_mm(self, height: float) -> float:
        return FRAME_WIDTH / self.view_mm(height)[0]

    def heights_mm(self) -> tuple[float, float]:
        """The lowest that shows the whole mat, and the highest that leaves enough pixels."""
        sides = zip(mat.SIZE_MM, self.view_mm(1), strict=True)
        lowest = max((side + 2 * MAT_MARGIN_MM) / seen for side, seen in sides)
        return lowest, self.pixels_a_mm(1) / LEAST_PIXELS_A_MM


LENSES = (
    Lens("Camera Module 3", 66, 41),
    Lens("Camera Module 2", 62.2, 48.8),
    Lens("Camera Module 3 Wide", 102, 67),
    Lens("A 16:9 webcam sold as 78°", 70.4, 43.3),
)


def _text(x: float, y: float, words: str, colour: str = INK, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y + 5:g}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def _path(steps: str, colour: str = INK, fill: str = "none", width: float = 2) -> str:
    return f'<path d="{steps}" stroke="{colour}" fill="{fill}" stroke-width="{width:g}"/>'


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}"/>'


def _svg(title: str, width: int, height: int, parts: list[str]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="sans-serif" font-size="14">',
            f"<title>{title}</title>",
            f'<rect width="{width}" height="{height}" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )


# Each circuit runs 170 to the right of its pin, and ends at ground.
_RESISTOR = "h20 v-6 h36 v12 h-36 v-6 m36 0"
_GROUND = "v-9 v18 m5 -15 v12 m5 -9 v6"
_BUTTON = f"M0 0 h85 l30 -12 m0 12 h45 {_GROUND}"
_LIGHT = f"M0 0 {_RESISTOR} h35 v-8 l16 8 l-16 8 v-8 m16 -8 v16 m0 -8 h53 {_GROUND}"
_BUZZER = f"M0 0 {_RESISTOR} h32 m0 -7 v14 m5 -17 h12 v20 h-12 z m17 3 v14 m0 -7 h50 {_GROUND}"


def _circuits() -> dict[int, tuple[str, str, str]]:
    circuits = {
        PINS.control_button: ("Control button", _BUTTON, GREEN),
        PINS.buzzer: ("Buzzer", _BUZZER, RED),
    }
    for seat, pin in enumerate(PINS.seat_buttons, 1):
        circuits[pin] = (f"Seat {seat} button", _BUTTON, BLUE)
    for seat, pin in enumerate(PINS.seat_lights, 1):
        circuits[pin] = (f"Seat {seat} light", _LIGHT, AMBER)
    return circuits


def wiring_diagram() -> str:
    middle, top, pitch = 430, 70, 32
    circuits = {f"GPIO{pin}": circuit for pin, circuit in _circuits().items()}
    parts = [
        _text(middle, 24, "Seen from above, with the USB sockets towards you", anchor="middle"),
        _path(f"M{middle - 34} {top - 20} h68 v{19 * pitch + 40} h-68 z", fill="#eef1f4"),
    ]
    for number, pin in HEADER.items():
        way = 1 if pin.col == 2 else -1
        x, y, anchor = middle + 16 * way, top + (pin.row - 1) * pitch, {1: "start", -1: "end"}[way]
        colour = INK if pin.name == "GND" else GREY
        if pin.name in circuits:
            name, steps, colour = circuits[pin.name]
            place = f"translate({x + 88 * way} {y}) scale({way} 1)"
            parts.append(f'<g transform="{place}">{_path(steps, colour)}</g>')
            parts.append(_text(x + 272 * way, y, name, colour, anchor))
        parts += [
            _dot(x, y, 13, colour),
            _text(x, y, str(number), "white", "middle"),
            _text(x + 26 * way, y, pin.name, colour, anchor),
        ]
    notes = (
        "Every circuit ends at ground: any GND pin will do. Resistors are 470 Ω.",
        "An LED's long leg faces its resistor. Connect nothing to the 5V pins.",
    )
    parts += [_text(middle, 726 + 22 * row, note, INK, "middle") for row, note in enumerate(notes)]
    return _svg("Wiring diagram", 2 * middle, 775, parts)


def mount_drawing() -> str:
    """One unit is one millimetre."""
    lens, height = LENSES[0], MOUNT_METRES * 1000
    across, down = (round(side) for side in lens.view_mm(height))
    mat_across, mat_down = mat.SIZE_MM
    x, floor, post = 230, 70 + height, 230 - down / 2 - 30
    parts = [
        _text(x, 20, "From the mat's short side", anchor="middle"),
        _path(f"M{x} 70 l{-down / 2:g} {height:g} h{down} z", BLUE, "#e6f1fb", 1),
        _path(f"M{post:g} {floor:g} V52 H{x + 15}", width=12),
        _path(f"M{x - 12} 58 h24 v12 h-24 z", GREEN, GREEN),
        _path(f"M20 {floor + 4:g} h400", GREY, width=8),
        _path(f"M{x - mat_down / 2:g} {floor - 2:g} h{mat_down}", AMBER, width=4),
        _path(f"M{x} 72 V{floor - 4:g}", BLUE, width=1),
        _text(x + 8, floor - 110, f"{height:g} mm", BLUE),
        _text(x + 24, 64, f"{lens.name}, {lens.down_degrees:g}° this way", GREEN),
        _text(x, floor + 26, f"Post {x - post:.0f} mm from the mat's centre", anchor="middle"),
    ]
    x, y = 740, 270
    left, top = x - mat_across / 2, y - mat_down / 2
    parts += [
        _text(x, 20, "From above", anchor="middle"),
        _path(f"M{x - across / 2:g} {y - down / 2:g} h{across} v{down} h{-across} z", BLUE,
              "#e6f1fb", 1),
        _path(f"M{left:g} {top:g} h{mat_across} v{mat_down} h{-mat_across} z", AMBER, "#fdf1dc"),
        _path(f"M{x - 10} {y - down / 2 - 40:g} h20 v20 h-20 z", fill=INK),
        _text(x + 18, y - down / 2 - 30, "Post"),
        _text(x, y + down / 2 + 18, f"The camera sees {across} × {down} mm", BLUE, "middle"),
        _text(x, top + mat_down + 16, f"Mat, {mat_across} × {mat_down} mm", AMBER, "middle"),
    ]  # fmt: skip
    card_across, card_down = CARD_MM
    for name, place in (("Deck", mat.DECK), ("Pile", mat.PILE), ("Show", mat.STRIP)):
        card_x, card_y = left + place.centre[0], top + place.centre[1]
        corner = f"M{card_x - card_across / 2:g} {card_y - card_down / 2:g}"
        parts.append(_path(f"{corner} h{card_across} v{card_down} h{-card_across} z", INK, "white"))
        parts.append(_text(card_x, card_y, name, anchor="middle"))
    return _svg("Camera mount", 1020, round(floor) + 50, parts)


def _table(*rows: tuple[object, ...]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |\n" for row in rows]
    return "".join([lines[0], "|---" * len(rows[0]) + "|\n", *lines[1:]])


def pin_table() -> str:
    numbers = {pin.name: number for number, pin in HEADER.items()}

    def at(gpio: int) -> str:
        return f"{numbers[f'GPIO{gpio}']} (GPIO {gpio})"

    seats = enumerate(zip(PINS.seat_buttons, PINS.seat_lights, strict=True), 1)
    return _table(
        ("Part", "Button: header pin", "Light or buzzer: header pin"),
        *((f"Seat {seat}", at(button), at(light)) for seat, (button, light) in seats),
        ("Box", at(PINS.control_button), at(PINS.buzzer)),
    )


def height_table() -> str:
    rows = []
    for lens in LENSES:
        lowest, highest = lens.heights_mm()
        height = min(MOUNT_METRES * 1000, highest // 10 * 10)
        across, down = lens.view_mm(height)
        rows.append(
            (
                lens.name,
                f"{lens.across_degrees:g}° × {lens.down_degrees:g}°",
                f"{lowest:.0f}–{highest:.0f} mm",
                f"**{height:.0f} mm**",
                f"{across:.0f} × {down:.0f} mm",
                "{:.0f} × {:.0f} px".format(*(side * lens.pixels_a_mm(height) for side in CARD_MM)),
            )
        )
    return _table(("Camera", "Field of view", "Heights that fit", "Use", "Sees", "A card"), *rows)


def generated_files() -> dict[str, str]:
    guide = (FOLDER / "README.md").read_text(encoding="utf-8")
    for name, table in (("pins", pin_table()), ("heights", height_table())):
        marker = f"<!-- {name}, from drawings.py -->\n"
        guide = re.sub(rf"{re.escape(marker)}(\|.*\n)*", marker + table, guide)
    return {"wiring.svg": wiring_diagram(), "mount.svg": mount_drawing(), "README.md": guide}


if __name__ == "__main__":
    for name, text in generated_files().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
