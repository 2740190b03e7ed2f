"""Planning the next round, and deciding when to stop."""

from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from annotate.design.draws import first_draws, members, stratified_round, uniform_round
from annotate.design.goal import Goal
from annotate.design.layouts import first_layout
from annotate.design.needs import (
    Aims,
    affordable,
    apportion,
    bearing,
    needed,
    needed_uniformly,
    requirement_margin,
)
from annotate.design.plan import History, Layout, Population, Round, Step
from annotate.design.rates import smooth
from annotate.design.requirement import looks_decided
from annotate.design.stages import Tally, stages, tally
from annotate.design.standing import Standing
from annotate.design.strata import Strata
from annotate.errors import InputError
from annotate.stats.sample import Floats, Ints

LOOK_AHEAD = 10
"""Draws past the checkpoint, which keep annotators busy while the next round is planned."""
_FIRST_DRAWS = 8
"""From each stratum, before anything is known."""
_FIRST_UNIFORM_DRAWS = 50
_GROWTH = 0.5
"""The most that a round adds to the sample."""
_REQUIREMENT_GROWTH = 0.25
_STRIDE = 0.5
"""The share of the forecast remainder that a round takes, so that the last rounds are small."""
_LEAST_GROWTH = 0.03
_OPEN_QUESTION = 0.05
"""While a requirement is open, draws are aimed as if the truth were at least this far from it."""


def fixed_round(
    goal: Goal, seed: int, population: Population, history: History, count: int, votes: Floats
) -> Round:
    """`count` more draws, or as many as there are documents left."""
    rounds = history.rounds
    if not rounds or rounds[-1].plan["design"] == "uniform":
        return uniform_round(seed, population.size, rounds, count, _replacement(goal, history))
    now = Standing(goal, population, rounds, votes, None)
    names = goal.targets + ((goal.requirement.measure,) if goal.requirement else ())
    aims = {name: 0.001 for name in names if now.movable(name)}
    wanted = (
        affordable(aims, goal.confidence, now.tally, now.rates.likely, now.documents + count)
        if aims
        else now.tally.strata.sizes
    )
    counts = apportion(
        count, np.maximum(wanted - now.tally.drawn, 0.0), now.left, int(bool(goal.requirement))
    )
    return _draw(now, seed, _layout(history), counts, now.rates.likely)


def next_step(goal: Goal, seed: int, population: Population, history: History, votes: Floats) -> Step:
    """What to do once the first `len(votes)` draws have the judgments that they are due."""
    if goal.stratified and goal.replacement:
        raise InputError(
            "A stratified design draws without replacement. "
            "Leave out --replacement, or add --design simple to draw uniformly with it."
        )
    rounds = history.rounds
    uniform = not rounds or rounds[-1].plan["design"] == "uniform"
    flags = population.flags() if uniform and rounds else None
    now = Standing(goal, population, rounds, votes, None if flags is None else flags[members(rounds)])
    targets, undecided = _open_targets(now), _undecided(now)
    more = [name for name in targets if now.movable(name)]
    if goal.requirement and undecided and now.movable(goal.requirement.measure):
        more.append(goal.requirement.measure)
    else:
        undecided = undecided and not more
    repeats = now.stage.replacement and not goal.stratified and now.documents == population.size
    if rounds and not (more and (now.room or (repeats and any(map(now.movable, targets))))):
        if len(votes) < now.draws:
            return Step(now.draws)
        if not targets and not undecided:
            return Step(now.draws, stop="reached")
        return Step(now.draws, stop="budget" if more and now.documents < population.size else "census")

    aims = {name: goal.margin for name in targets if now.movable(name)}
    layout = None
    if uniform and not goal.stratified:
        drawn = _uniform(now, seed, history, aims, undecided)
    elif uniform:
        layout, strata = first_layout(population, now.room)
        drawn = _opening(now, seed, layout, strata, aims, undecided)
    else:
        counts = _counts(now, now.tally, now.rates.likely, aims, undecided)
        drawn = _draw(now, seed, _layout(history), counts, now.rates.likely)
    end = now.draws + len(drawn.members)
    return Step(max(end - LOOK_AHEAD, (len(votes) + end + 1) // 2), drawn, layout)


def _open_targets(now: Standing) -> list[str]:
    """The targets that do not look set to be within the margin once the look-ahead is judged."""
    if not len(now.votes):
        return list(now.goal.targets)
    narrowing = sqrt(len(now.votes) / now.draws)
    return [name for name in now.goal.targets if now.half_width(name) * narrowing > now.goal.margin]


def _undecided(now: Standing) -> bool:
    if now.goal.requirement is None:
        return False
    return not looks_decided(now.goal, now.population, now.rounds, now.flags, now.votes)


def _replacement(goal: Goal, history: History) -> bool:
    """Draws cannot go back to replacement: the sample counts each document once from the first without."""
    return goal.replacement and all(each.plan["replacement"] for each in history.rounds)


def _layout(history: History) -> Layout:
    return history.layout(stages(history.rounds)[-1].start)


def _stride(drawn: int, remaining: float) -> int:
    """The size of the next round."""
    return ceil(max(min(_STRIDE * remaining, _GROWTH * drawn), _LEAST_GROWTH * drawn, LOOK_AHEAD))


def _uniform(now: Standing, seed: int, history: History, aims: Aims, undecided: bool) -> Round:
    goal, replacement = now.goal, _replacement(now.goal, history)
    count = _FIRST_UNIFORM_DRAWS
    if now.draws:
        count = ceil(max(_LEAST_GROWTH * 2 * now.draws, LOOK_AHEAD)) if undecided else 0
        if aims:
            wanted = needed_uniformly(aims, goal.confidence, now.tally, now.rates.likely, replacement)
            count = max(count, _stride(now.draws, wanted - len(now.stage.draws)))
    return uniform_round(seed, now.population.size, now.rounds, count, replacement, now.room or None)


def _opening(now: Standing, seed: int, layout: Layout, strata: Strata, aims: Aims, undecided: bool) -> Round:
    """The first round of new strata. Its plan records them, and where the earlier draws fall."""
    drawn = members(now.rounds)
    earlier, first = layout[drawn].astype(np.int64), first_draws(drawn)
    known = tally(strata, earlier[first], now.votes[first[first < len(now.votes)]])
    rates, left = smooth(known).likely, strata.sizes - known.drawn
    names = [*aims, *([now.goal.requirement.measure] if now.goal.requirement else [])]
    bears = np.any([bearing(name, strata.flagged) for name in names], axis=0) if names else False
    least = np.minimum(np.maximum(np.where(bears, _FIRST_DRAWS, 2) - known.drawn, 0), left)
    counts = np.maximum(least, _counts(now, known, rates, aims, undecided) if now.draws else 0)
    if counts.sum() > now.room:
        counts = apportion(now.room, counts / (known.drawn + 1.0), left)
    opening = _draw(now, seed, layout, counts, rates)
    return replace(opening, plan={**opening.plan, "strata": strata.to_json(), "earlier": earlier.tolist()})


def _counts(now: Standing, known: Tally, rates: Floats, aims: Aims, undecided: bool) -> Ints:
    """How many to draw from each stratum."""
    goal, strata = now.goal, known.strata
    left, budget = strata.sizes - known.drawn, now.documents + now.room
    if goal.requirement and undecided:
        # The test bets on each round by itself, so each must be a well-spread sample.
        name = goal.requirement.measure
        margin = requirement_margin(goal, known, rates, _OPEN_QUESTION)
        aims = {**aims, name: min(margin, aims.get(name, margin))}
        shape = needed(aims, goal.confidence, known, rates, np.zeros(len(left))) * left / strata.sizes
        count = max(ceil(_REQUIREMENT_GROWTH * now.documents), 4 * len(left))
        return apportion(min(count, now.room), shape, left, least=1)
    wanted = affordable(aims, goal.confidence, known, rates, budget)
    lacking = np.maximum(wanted - known.drawn, 0)
    bears = np.any([bearing(name, strata.flagged) for name in aims], axis=0)
    concerned = known.drawn * bears * (left > 0)
    count = min(_stride(int(concerned.sum()), lacking.sum()), now.room, int(left[bears].sum()))
    lacking += (concerned + bears) * max(1e-3, count - lacking.sum()) / (concerned + bears).sum()
    return apportion(count, lacking, left)


def _draw(now: Standing, seed: int, layout: Layout, counts: Ints, rates: Floats) -> Round:
    drawn = stratified_round(seed, now.rounds, layout, counts.tolist())
    if now.goal.requirement is None:
        return drawn
    return replace(drawn, plan={**drawn.plan, "rates": np.round(np.clip(rates, 1e-9, 0.999), 9).tolist()})
