"""Lessons for the describer and the judge: look-alike cards, as taught and as seen in play."""

from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from models.training import decks, scenes
from models.training import materials as m
from models.training.camera import photograph
from models.training.finding import jitter
from models.training.fitting import as_batch
from models.training.materials import Array
from models.training.tables import table
from referee.vision.geometry import box, outline, resize
from referee.vision.likeness import VIEW, levelled

DECKS, CARDS, RIVALS = 3, 8, 3
MARGIN = 12
# Where the processor has them, short floats show these networks a quarter more pictures.
_short_floats = torch.autocast("cpu", enabled=torch.backends.cpu.get_cpu_capability() == "AVX512")


class ReaderLessons:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.decks = [decks.deck(rng, 14) for _ in range(60)]
        self.tables = [table(rng, 256) for _ in range(300)]

    def view(
        self, deck: decks.Deck, face: Array, framing: Array, severity: float, cover: bool
    ) -> tuple[Array, float]:
        """A rectified view of the card, and the share of it that is hidden."""
        rng, (rows, columns) = self.rng, face.shape[:2]
        size = (columns + 2 * MARGIN, rows + 2 * MARGIN)
        under = rng.choice(
            [rng.choice(self.tables), rng.choice(self.tables), rng.choice(deck.faces)]
        )
        ground = cv2.resize(under, size)
        inside = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
        card = m.rounded(rows, columns, round(deck.radius * rows))
        if rng.random() < 0.3:  # another copy is trimmed a little differently
            shift = np.array([[1, 0, rng.gauss(0, 2.5)], [0, 1, rng.gauss(0, 3)]]).round()
            card = cv2.warpAffine(card, shift, (columns, rows))
        ground[inside] = cv2.copyTo(face, card, ground[inside].copy())
        if rng.random() < 0.05:  # cut off by the frame
            turned, lost = np.rot90(ground, rng.randrange(4)), MARGIN + rng.randint(2, 10)
            turned[:lost] = turned[lost]
        quad, hidden = box(size, (MARGIN, MARGIN)), 0.0
        if cover:
            shadow = (rng.gauss(0, 1), rng.gauss(0, 1), 1.2, rng.uniform(0.05, 0.5))
            scene = scenes.Scene(ground, np.ones(size[::-1], np.uint8), shadow)
            heading = rng.uniform(0, 2 * np.pi)
            away = np.array([np.cos(heading) * columns, np.sin(heading) * rows])
            if rng.random() < 0.3:
                scene.reach(rng, quad.mean(0) + away * rng.uniform(0.1, 0.5), rows)
            else:
                centre = quad.mean(0) + away * rng.uniform(0.45, 1.05)
                above = outline(centre, columns, rows, rng.gauss(0, rng.choice([5, 40])))
                scene.lay(rng, rng.choice(deck.faces), above, deck.radius, False)
            hidden = 1 - float(scene.owner[inside].mean())
        seen = (
            framing + quad + jitter(rng, rng.choice([0.3, 0.6, 1.2, 2.2]) * (0.3 + severity * 0.7))
        )
        length = round(np.exp(rng.uniform(np.log(84 if severity > 0.8 else 110), np.log(230))))
        flat: Array = cv2.warpPerspective(
            ground,
            cv2.getPerspectiveTransform(seen, box((144, 216))),
            (144, 216),
            borderMode=cv2.BORDER_REPLICATE,
        )
        shot = photograph(
            rng, resize(flat, (length * 2 // 3, length)), severity, 0.4 + length / 160 * severity
        )
        return levelled(resize(shot, VIEW)), hidden

    def batch(self) -> tuple[list[Array], list[Array], list[float]]:
        rng = self.rng
        self.decks[rng.randrange(len(self.decks))] = decks.deck(rng, 14)
        taught, seen, hidden = [], [], []
        for deck in rng.sample(self.decks, DECKS):
            framing = jitter(rng, rng.choice([0.5, 1.5, 3]))  # play is aligned to what was taught
            pairs = rng.sample(
                [*zip(deck.faces, deck.reshot, strict=True), (deck.back,) * 2], CARDS
            )
            if rng.random() < 0.24:
                pairs = [(twin, twin) for twin in decks.near_twins(rng, deck.faces, CARDS)]
            for pair in pairs:
                turned = rng.random() < 0.05
                first, face = (cv2.flip(each, -1) if turned else each for each in pair)
                severity = rng.choice([0.2, 0.4, 0.7, 1, 1.2])
                copied = rng.random() < severity * 0.7
                shown = rng.choice([0.3, 0.5, 0.9])
                taught.append(self.view(deck, first, framing, shown, False)[0])
                face = decks.another_copy(rng, face) if copied else face
                view, share = self.view(deck, face, framing, severity, rng.random() < 0.17)
                seen.append(view)
                hidden.append(share)
        return taught, seen, hidden

    def __call__(self, nets: nn.Module) -> dict[str, Tensor]:
        taught_views, seen_views, shares = self.batch()
        with _short_floats:
            taught, seen = nets.describer(as_batch(taught_views + seen_views)).chunk(2)
        hidden, own = torch.tensor(shares), torch.arange(len(seen))
        likeness = normalize(seen.flatten(1).float()) @ normalize(taught.flatten(1).float()).T
        others = likeness.detach() - 9 * torch.eye(len(seen))
        stranger = (own + torch.randint(1, len(seen), own.shape)) % len(seen)
        deckmate = own - own % CARDS + (own + torch.randint(1, CARDS, own.shape)) % CARDS
        anyone = torch.where(torch.rand(own.shape) < 0.35, stranger, deckmate)
        chosen = torch.cat([own[:, None], others.topk(RIVALS).indices, anyone[:, None]], dim=1)
        ours, theirs = seen.repeat_interleave(chosen.shape[1], 0), taught[chosen.flatten()]
        pairs = torch.cat([ours, theirs, (ours - theirs).abs()], dim=1)
        with _short_floats:
            same, covered = nets.judge(pairs).float().view(*chosen.shape, 2).unbind(2)
        legible = (hidden < 0.06).float()
        wanted = (chosen == own[:, None]).float()
        verdicts = binary_cross_entropy_with_logits(same, wanted, reduction="none")
        plain = ((hidden < 0.02) | (hidden > 0.06)).float()[:, None].expand(-1, 2)
        return {
            "shortlist": 0.3
            * (cross_entropy(likeness * 25, own, reduction="none") * legible).mean(),
            "same": (verdicts.sum(1) * (0.15 + 0.85 * legible)).mean(),
            "rank": (cross_entropy(same, own * 0, reduction="none") * legible).mean(),
            "covered": binary_cross_entropy_with_logits(
                covered[:, :2], 1 - legible[:, None].expand(-1, 2), plain
            ),
        }
