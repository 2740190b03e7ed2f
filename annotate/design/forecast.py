"""How many more documents a goal will take."""

from dataclasses import replace

import numpy as np

from annotate.design.goal import Forecast, Goal, Span
from annotate.design.needs import needed, needed_uniformly, requirement_margin
from annotate.design.plan import Evidence, History, Population
from annotate.design.rates import expit
from annotate.design.requirement import decide
from annotate.design.standing import Standing
from annotate.stats.sample import Floats

_SCENARIOS = 40
_RANGE = (0.05, 0.5, 0.95)
_WIDER = 1.5


def forecast(goal: Goal, population: Population, history: History, evidence: Evidence) -> Forecast:
    """The distinct documents still to judge, drawn or not, over rates that the judgments leave plausible."""
    votes = evidence.votes * evidence.counted[:, None]
    now = Standing(goal, population, history.rounds, votes, evidence.flags)
    if goal.requirement and decide(goal, population, history, evidence).outcome != "undecided":
        goal = replace(goal, requirement=None)
    if not goal.targets:
        return Forecast(_span(now, goal), None, None)
    wider = float(f"{min(_WIDER * goal.margin, (goal.margin + 0.5) / 2):.2g}")
    return Forecast(_span(now, goal), wider, _span(now, replace(goal, margin=wider)))


def _span(now: Standing, goal: Goal) -> Span:
    noise = np.random.default_rng(0).standard_normal((_SCENARIOS // 2, len(now.left)))
    noise = np.concatenate([noise, -noise]) @ np.linalg.cholesky(now.rates.covariance).T
    costs = [_cost(now, goal, expit(now.rates.log_odds + each)) for each in noise]
    judged = round(float(now.tally.votes.sum()))
    totals = np.clip(np.quantile(costs, _RANGE), now.documents, now.documents + now.room)
    return Span(*(round(total) - judged for total in totals))


def _cost(now: Standing, goal: Goal, rates: Floats) -> float:
    aims = {name: goal.margin for name in goal.targets if now.movable(name)}
    if goal.requirement and now.movable(name := goal.requirement.measure):
        aims[name] = min(requirement_margin(goal, now.tally, rates), aims.get(name, 1))
    if not aims:
        return 0
    if goal.stratified or now.stage.strata:
        return float(needed(aims, goal.confidence, now.tally, rates, now.tally.drawn).sum())
    draws, size = (
        needed_uniformly(aims, goal.confidence, now.tally, rates, goal.replacement),
        now.population.size,
    )
    return -size * float(np.expm1(-draws / size)) if goal.replacement else draws
