"""What light and a cheap camera do to a picture."""

from random import Random

import cv2
import numpy as np

from models.training import materials as m
from models.training.materials import Array


def _shade(rng: Random, height: int, width: int, severity: float) -> Array:
    reach = max(height, width)
    light = 1 + m.noise(rng, height, width, reach) * rng.uniform(0, 0.13)
    if rng.random() < 0.3 * severity:
        edge = m.noise(rng, height, width, reach * rng.uniform(0.4, 2)) - rng.uniform(-0.3, 0.6)
        light *= 1 - np.clip(edge * rng.choice([2, 5, 15, 50]), 0, 1) * rng.uniform(0.15, 0.65)
    return light


def _blur(rng: Random, picture: Array, radius: float) -> Array:
    if rng.random() < 0.75:
        return cv2.GaussianBlur(picture, (0, 0), max(0.3, radius))
    streak = np.zeros((9, 9), np.float32)
    x, y = (round(float(np.clip(rng.gauss(0, radius * 1.3), -4, 4))) for _ in range(2))
    cv2.line(streak, (4 - x, 4 - y), (4 + x, 4 + y), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def photograph(rng: Random, picture: Array, severity: float = 1, blur: float = 1) -> Array:
    """Adds uneven light, shadows, glare, a colour cast, poor exposure, blur, noise and JPEG."""
    height, width = picture.shape[:2]
    lit = picture.astype(np.float32)
    if rng.random() < 0.25 * severity:
        spots = m.noise(rng, height, width, max(height, width) * rng.uniform(0.3, 1))
        glare = np.clip(spots - rng.uniform(0, 1), 0, 1) * rng.uniform(0.1, 0.6 * severity)
        lit += (255 - lit) * cv2.merge([glare] * 3)
    shade, blueness = _shade(rng, height, width, severity), rng.gauss(0.1, 0.15)
    lit *= cv2.merge([shade + (1 - shade) * blueness, shade, shade - (1 - shade) * blueness / 2])
    warmth, tint = rng.gauss(0, 0.12 * severity), rng.gauss(0, 0.045 * severity)
    exposure = rng.choice(
        [rng.uniform(0.7, 1.05)] * 2 + [rng.uniform(0.35, 0.8), rng.uniform(1, 1.35)]
    )
    vivid = rng.uniform(1 - 0.35 * severity, 1 + 0.45 * severity)
    colour = np.eye(3) * vivid + (1 - vivid) * np.array([0.15, 0.55, 0.3])
    crosstalk = np.array([[rng.gauss(0, 0.035 * severity) for _ in range(3)] for _ in range(3)])
    colour += crosstalk - crosstalk.mean(axis=1, keepdims=True)
    colour *= np.exp([[-warmth], [tint], [warmth]]) * exposure
    shot = cv2.convertScaleAbs(
        cv2.threshold(cv2.transform(lit, colour), 0, 0, cv2.THRESH_TOZERO)[1]
    )
    black = rng.uniform(-0.06, 0.14) * severity * min(exposure, 1)
    curve = black + (1 - black) * np.linspace(0, 1, 256) ** np.exp(rng.gauss(0.07, 0.25 * severity))
    shot = cv2.LUT(shot, np.clip(curve * 255, 0, 255).astype(np.uint8))
    shot = _blur(rng, shot, blur * rng.random() ** 2)
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        shot = cv2.addWeighted(shot, 1 + amount, cv2.GaussianBlur(shot, (5, 5), 0), -amount, 0)
    grain = m.noise(rng, height, width) * (7 * severity * rng.random() ** 3)
    shot = cv2.add(shot, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.25:  # phones smooth faint detail away, and keep edges sharp
        shot = cv2.bilateralFilter(shot, 5, rng.uniform(30, 130), 3)
    if rng.random() < 0.4:
        saved = cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1]
        shot = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return shot
