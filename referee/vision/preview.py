"""The camera's picture as the pages show it."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.vision.geometry import Image, resize
from referee.vision.sightings import Outline

WIDTH = 640
SURE, UNSURE, BACK = (90, 220, 90), (40, 190, 255), (235, 235, 235)


def preview(pixels: Image, outlines: Sequence[Outline]) -> bytes:
    """A small JPEG, with the top card of each heap outlined and named."""
    zoom = WIDTH / pixels.shape[1]
    small = resize(pixels, (WIDTH, max(1, round(pixels.shape[0] * zoom))))
    for corners, card, sure in outlines:
        points = np.rint(np.array(corners) * zoom).astype(np.int32)
        colour = BACK if card is None else SURE if sure else UNSURE
        cv2.polylines(small, [points], True, colour, 2, cv2.LINE_AA)
        if card is not None:
            label = card if sure else f"{card}?"
            left, top = points.min(axis=0).tolist()
            for ink, pen in (((30, 30, 30), 4), (colour, 1)):
                place = (max(left, 2), max(top - 6, 14))
                cv2.putText(
                    small, label, place, cv2.FONT_HERSHEY_DUPLEX, 0.5, ink, pen, cv2.LINE_AA
                )
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()
