"""What is left to do, what it will cost, and the commands that do it."""

import os
import shlex

from annotate.design.goal import Span
from annotate.render.blocks import Step
from annotate.render.numbers import count, some
from annotate.render.words.measures import listed, spoken, target
from annotate.results.reports import Outlook, Progress, Report


def outlook(forecast: Outlook, margin: float) -> str:
    """What reaching the margin will still cost, and what a wider one would."""
    aim = "Deciding the requirement"
    if forecast.targets:
        aim = f"Bringing {listed(map(spoken, forecast.targets))} within ±{margin:g}"
    costs = [_about(forecast.documents, "more document")]
    if forecast.judgments.likely != forecast.documents.likely:
        costs.append(_about(forecast.judgments, "judgment"))
    sentence = f"{aim} {'will' if forecast.planned else 'would'} take {', or '.join(costs)}"
    if forecast.hours is not None:
        sentence += f": {_duration(forecast.hours)} of judging at the present pace"
    if forecast.wider_margin is None or forecast.documents_at_wider_margin is None:
        return f"{sentence}."
    wider = forecast.documents_at_wider_margin
    cheaper = _about(wider, "more document") if wider.high else "no more"
    return f"{sentence}. A margin of ±{forecast.wider_margin:g} would take {cheaper}."


def advice(progress: Progress) -> list[str]:
    """What to do next, most pressing first. An item ends in its command, if it has one."""
    return [f"{step.text} {step.command}".rstrip() for step in work_left(progress) or [last_step(progress)]]


def work_left(progress: Progress) -> list[Step]:
    """The steps between the campaign and its margin. None once there is nothing more to gain."""
    counts, name = progress.progress, _quoted(progress.campaign)
    steps = []
    if counts.waiting:
        due = (
            f" ({some(progress.judgments_due, 'judgment')} due)"
            if progress.judgments_due > counts.waiting
            else ""
        )
        text = f"Judge the {some(counts.waiting, 'waiting document')}{due}:"
        steps.append(Step(text, f"annotate judge {name} --as NAME"))
    if counts.disputed:
        text = f"Rule on the {some(counts.disputed, 'disputed document')}:"
        steps.append(Step(text, f"annotate adjudicate {name} --as NAME"))
    return steps + _reach_margin(progress)


def last_step(progress: Progress) -> Step:
    """What to do when no work is left."""
    command = f"annotate report {_quoted(progress.campaign)}"
    if not isinstance(progress, Report):
        return Step("No judging is left. See the results:", command)
    return Step("No judging is left. Write the report to hand on:", f"{command} -o report.html")


def check(progress: Progress) -> Step:
    """How a reader can audit the campaign."""
    text = "With the database, derive the sample again from the seed, and the figures from the judgments:"
    return Step(text, f"annotate verify {_quoted(progress.campaign)}")


def _reach_margin(progress: Progress) -> list[Step]:
    design, forecast = progress.design, progress.forecast
    extend = f"annotate extend {_quoted(progress.campaign)}"
    if forecast is not None and forecast.documents.high:
        cost = outlook(forecast, design.margin)
        if forecast.planned:
            return [Step(cost)]
        if forecast.targets:
            extend += f" --target {','.join(map(target, forecast.targets))}"
        if design.budget is not None:
            extend += f" --budget {progress.progress.documents + forecast.documents.high}"
        return [
            Step(
                f"{cost} To carry on to ±{design.margin:g}:" if forecast.targets else f"{cost} To carry on:",
                extend,
            )
        ]
    if not isinstance(progress, Report) or progress.status == "interim" or design.stopped == "census":
        return []
    short = [key for key, within in progress.within_margin.items() if not within]
    if not short:
        return []
    text = f"To bring {listed(map(spoken, short))} within ±{design.margin:g}, draw more:"
    return [Step(text, f"{extend} --target {','.join(map(target, short))}")]


def _about(span: Span, noun: str) -> str:
    if span.low == span.high:
        return some(span.likely, noun)
    return f"about {some(span.likely, noun)} ({count(span.low)} to {count(span.high)})"


def _duration(hours: float) -> str:
    if hours < 1.5:
        return f"some {some(60 * hours, 'minute')}" if hours >= 1 / 30 else "a minute or two"
    return f"some {hours:.1f} hours" if hours < 10 else f"some {count(hours)} hours"


def _quoted(name: str) -> str:
    """The name as one word for the user's shell. Windows' command prompt knows only double quotes."""
    quoted = shlex.quote(name)
    return '"' + name.replace('"', '""') + '"' if os.name == "nt" and quoted != name else quoted
