"""Proposes a new card's outline from what has changed, where one frame alone shows too little."""

import cv2
import numpy as np

from referee.vision.geometry import Floats, Image, Region, as_quad, box
from referee.vision.traces import Edges, Window, apart

_LENGTH = 40


def outlines_of_change(
    before: Image, now: Image, region: Region, size: tuple[float, float]
) -> list[Floats]:
    """The two poses of a card of this width and length that best take in the new edges."""
    x, y, width, height = region
    area = box((width, height)) + np.array([x, y], np.float32)
    window = Window([area], _LENGTH * height / size[1], 0)
    earlier, later = Edges(window.cut(before)), Edges(window.cut(now))
    differ = earlier.differ(later)
    changed = differ & (earlier.strong | later.strong)
    if np.count_nonzero(changed) < 2 * _LENGTH:
        return []
    votes = changed.astype(np.float32) - (later.strong & ~differ)
    layers = cv2.merge([votes, (differ & later.strong).astype(np.float32)])
    left, top, across, down = cv2.boundingRect(changed.astype(np.uint8))
    middle = (left + across / 2, top + down / 2)
    side = int(min(max(across, down), 2.5 * _LENGTH) + _LENGTH / 2)
    card = (round(_LENGTH * size[0] / size[1]), _LENGTH)

    def best_pose(turn: float) -> tuple[float, float, Floats]:
        upright = cv2.getRotationMatrix2D(middle, turn, 1)
        upright[:, 2] = upright[:, 2] + side / 2 - np.array(middle)
        turned = cv2.warpAffine(layers, upright, (side, side))
        outer, inner = (
            cv2.boxFilter(turned, -1, (card[0] + rim, card[1] + rim), normalize=False)
            for rim in (2, -2)
        )
        fit = outer[..., 0] + 2 * (outer[..., 1] - inner[..., 1])
        _, best, _, centre = cv2.minMaxLoc(fit)
        corners = box(card) - np.array(card) // 2 + centre
        back = cv2.transform(corners[None], cv2.invertAffineTransform(upright))[0]
        return best, turn, as_quad(window.outward(np.asarray(back, np.float32)))

    rough = sorted(map(best_pose, range(0, 180, 10)), key=lambda pose: -pose[0])
    nearby = [turn + step for _, turn, _ in rough[:2] for step in (-5, -2.5, 2.5, 5)]
    poses = sorted([*rough[:4], *map(best_pose, nearby)], key=lambda pose: -pose[0])
    if poses[0][0] < 3 * _LENGTH:
        return []
    first = poses[0][2]
    return [first, *[quad for _, _, quad in poses if apart(quad, first) > 0.08][:1]]
