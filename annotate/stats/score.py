"""One interval for every design: the stratified score test, inverted.

For a ratio R = Σ a·T / Σ b·T of the population's cell totals T, the test is of Σ c·T = 0 with c = a − R·b.
One stratum gives Wilson's interval, two give Koopman's, and paired cells give Tango's.

Under a multiplier λ, the likeliest shares of a stratum of N documents with n draws are p = p̂ / (ν + λ·c·N/n),
with ν such that they sum to one. The score statistic is then λ·Σ c·(T̂ − T), which is λ·Σ c·T̂ where the
hypothesis holds. So at a limit λ = z² / Σ c·T̂, and only R is left to find: one bracketed root.
Plain floats beat NumPy at a few dozen strata.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from annotate.stats.sample import Bools, Floats, Ints
from annotate.stats.sizes import effective_size

Side = Literal[-1, 1]
LOW: Side = -1
HIGH: Side = 1

Smooth = Callable[[Floats], tuple[float, Floats] | None]
"""A figure of the cell totals, from −1 to 1, and its gradient up to a factor; None if it has none."""

_TOLERANCE = 1e-11


@dataclass(frozen=True)
class Tally:
    """A sample's counts, a row a stratum and a column a cell. Counts may be fractional."""

    sizes: Ints
    counts: Floats
    possible: Bools
    """The cells that a stratum can hold. Those that were never seen can still take mass at a limit."""
    replacement: bool
    split: "Tally | None" = None
    """The same draws in finer strata, whose sizes became known after drawing."""

    @property
    def finest(self) -> "Tally":
        """The tally that the limits come from."""
        return self.split or self

    @cached_property
    def draws(self) -> Floats:
        """The counted draws of each stratum, without the rounding error of adding thirds."""
        return np.asarray(self.counts.sum(axis=1).round(9))

    @cached_property
    def shares(self) -> Floats:
        """Each cell's share of its stratum's draws; zeros without any."""
        return self.counts / np.where(self.draws > 0, self.draws, 1)[:, None]

    @cached_property
    def totals(self) -> Floats:
        """The estimated documents in each cell, over the strata that have draws."""
        return self.sizes @ self.shares

    @cached_property
    def unjudged(self) -> list[int]:
        """The strata that have documents and no draws."""
        return [int(stratum) for stratum in np.flatnonzero((self.draws == 0) & (self.sizes > 0))]

    @cached_property
    def unknown(self) -> Bools:
        """The cells whose totals depend on a stratum without draws."""
        return np.asarray(self.possible[self.unjudged].any(axis=0))

    @cached_property
    def effective(self) -> list[float]:
        """Each stratum's draws after the finite population correction; infinite for a census."""
        return [
            effective_size(draws, None if self.replacement else size) if draws else 0.0
            for draws, size in zip(self.draws.tolist(), self.sizes.tolist(), strict=True)
        ]


class Ratio:
    """Σ a·T / Σ b·T on a tally, where b is never negative and a is zero wherever b is."""

    def __init__(self, tally: Tally, a: Sequence[float], b: Sequence[float]) -> None:
        self._tally, self._a, self._b = tally, np.array(a, dtype=float), np.array(b, dtype=float)
        cells = list(zip(a, b, strict=True))
        values = [top / bottom for top, bottom in cells if bottom]
        self._least, self._most = min(values), max(values)
        # Cells with equal coefficients merge, which leaves most strata with two and a closed form.
        kinds = list(dict.fromkeys(cells))
        merge = np.array([[cell == kind for kind in kinds] for cell in cells])
        self._pairs: list[tuple[float, float, float, float, float]] = []
        self._others: list[tuple[list[tuple[float, float]], list[float], float]] = []
        rows = (tally.shares @ merge).tolist(), (tally.possible @ merge).tolist()
        for size, draws, shares, possible in zip(tally.sizes.tolist(), tally.effective, *rows, strict=True):
            if not 0 < draws < math.inf:
                continue
            held = [kind for kind, share in enumerate(shares) if share or possible[kind]]
            if len(held) == 2:
                (a1, b1), (a2, b2) = kinds[held[0]], kinds[held[1]]
                self._pairs.append(
                    (size * (a1 - a2), size * (b1 - b2), shares[held[0]], shares[held[1]], draws)
                )
            elif len(held) > 2:
                weighted = [(size * kinds[kind][0], size * kinds[kind][1]) for kind in held]
                self._others.append((weighted, [shares[kind] for kind in held], draws))

    def estimate(self) -> float | None:
        """None where the denominator is empty, or depends on a stratum without draws."""
        tally = self._tally
        bottom = float(self._b @ tally.totals)
        if not bottom or (tally.unjudged and self._b[tally.unknown].any()):
            return None
        return min(self._most, max(self._least, float(self._a @ tally.totals) / bottom))

    def limit(self, side: Side, z: float) -> float:
        """The lower or the upper limit. A stratum without draws takes its extreme."""
        return self._solve(side, z)[0]

    def totals_at_limit(self, side: Side, z: float) -> Floats:
        """The likeliest cell totals if the ratio stood at that limit."""
        tally = self._tally
        ratio, multiplier = self._solve(side, z)
        totals = self._extreme_totals(side).copy()
        slopes = multiplier * (self._a - ratio * self._b)
        for size, draws, shares, possible in zip(
            tally.sizes, tally.effective, tally.shares, tally.possible, strict=True
        ):
            if 0 < draws < math.inf:
                held = possible | (shares > 0)
                fitted = _likeliest(shares[held].tolist(), (slopes[held] * (size / draws)).tolist())
                totals[held] += size * (fitted - shares[held])
        return np.maximum(totals, 0)

    def _extreme_totals(self, side: Side) -> Floats:
        tally = self._tally
        if not tally.unjudged:
            return tally.totals
        totals = tally.totals.copy()
        pull = side * (self._a - (self._least + self._most) / 2 * self._b)
        for stratum in tally.unjudged:
            totals[np.where(tally.possible[stratum], pull, -np.inf).argmax()] += tally.sizes[stratum]
        return totals

    def _solve(self, side: Side, z: float) -> tuple[float, float]:
        """The limit and its multiplier."""
        totals = self._extreme_totals(side)
        bottom = float(self._b @ totals)
        bound = self._least if side == LOW else self._most
        if not bottom:
            return bound, 0.0
        centre = float(self._a @ totals) / bottom
        room = side * (bound - centre)
        if room < _TOLERANCE * 1e-3:
            return bound, 0.0
        if not (z and (self._pairs or self._others)):
            return centre, 0.0
        scale = -side * z * z / bottom
        distance = _fixed_point(lambda d: self._shift(centre + side * d, scale / d) / bottom, room)
        return centre + side * distance, scale / distance if distance else 0.0

    def _shift(self, ratio: float, multiplier: float) -> float:
        """How far the multiplier moves Σ c·T from its estimate."""
        shift, sqrt = 0.0, math.sqrt
        for a, b, first, second, draws in self._pairs:
            slope = multiplier * (a - ratio * b)
            if slope < 0:
                slope, first, second = -slope, second, first
            t = slope / draws
            shift += slope * first * (1 - 2 / (1 + t + sqrt((1 - t) * (1 - t) + 4 * t * second)))
        for cells, shares, draws in self._others:
            tilts = [multiplier * (a - ratio * b) / draws for a, b in cells]
            fitted = _likeliest(shares, tilts)
            shift += draws * sum([t * (seen - p) for t, seen, p in zip(tilts, shares, fitted, strict=True)])
        return max(0.0, shift / abs(multiplier))


def smooth_limit(tally: Tally, figure: Smooth, side: Side, z: float) -> float:
    """A limit of a figure that is not a ratio of sums: the same test, on the figure's tangent at the limit.

    Every step lands on totals that the test only just accepts. Should the steps not settle, because two
    cells that were never seen take turns, the limit is the widest that they reached.
    """
    spread = tally.possible[tally.unjudged]
    point = tally.totals + tally.sizes[tally.unjudged] @ (spread / spread.sum(axis=1, keepdims=True))
    ones = [1.0] * len(point)
    reached: list[float] = []
    pace, last_move = 1.0, np.zeros(len(point))
    for _ in range(30):
        here = figure(point)
        if here is None:
            return side
        slopes = here[1] / (np.abs(here[1]).max() or 1)
        target = Ratio(tally, slopes.tolist(), ones).totals_at_limit(side, z)
        there = figure(target)
        if there is None:
            return side
        if abs(there[0] - here[0]) <= 1e-6 * abs(here[0]) * (1 - abs(here[0])) + 1e-14:
            return there[0]
        reached.append(there[0])
        move = target - point
        if move @ last_move < -0.25 * (last_move @ last_move):
            pace /= 2
        point, last_move = point + pace * move, move
    return min(reached) if side == LOW else max(reached)


def _likeliest(shares: list[float], tilts: list[float]) -> list[float]:
    """The shares p = p̂ / (ν + tilt) that sum to one. The unseen cell of least tilt takes what is left."""
    least = min(tilts)
    seen = [(share, tilt - least) for share, tilt in zip(shares, tilts, strict=True) if share]
    # Each of these is at most ν, and from below Newton's steps on 1/Σp rise to it without overshooting.
    nu = max(0.0, 1 - sum([share * tilt for share, tilt in seen]), *[share - tilt for share, tilt in seen])
    while True:
        total = slope = 0.0
        for share, tilt in seen:
            p = share / (nu + tilt)
            total += p
            slope += p / (nu + tilt)
        if total < 1 + 1e-13:
            break
        nu += total * (total - 1) / slope
    fitted = [share and share / (nu + (tilt - least)) for share, tilt in zip(shares, tilts, strict=True)]
    fitted[tilts.index(least)] += 1 - total
    return fitted


def _fixed_point(shift: Callable[[float], float], room: float) -> float:
    """The distance d, from 0 to `room`, at which shift(d) = d; nearer ones shift further.

    Secant steps inside a bracket. A step that leaves it, or is not half of the one before last, gives way
    to bisection, so the search always ends.
    """
    low, high = 0.0, room
    old, older = room, room
    last = min(0.04, room / 2)
    last_gap = last - shift(last)
    here = math.sqrt(last * (last - last_gap))  # Exact where the estimate is normal.
    low, high = (last, high) if last_gap < 0 else (low, last)
    while high > _TOLERANCE * room:
        if abs(here - last) <= _TOLERANCE * last or high - low <= _TOLERANCE * high:
            return min(high, max(low, here))
        if not low < here < high or abs(here - last) > older / 2:
            here = math.sqrt(low * high) if low else high / 8
        gap = here - shift(here)
        low, high = (here, high) if gap < 0 else (low, here)
        older, old = old, abs(here - last)
        step = gap * (here - last) / (gap - last_gap) if gap != last_gap else room
        last, last_gap, here = here, gap, here - step
    return 0.0
