"""The content that the terminal, Markdown and the page have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from annotate.render import numbers, tables
from annotate.render.blocks import Block, Finding, Heading, Paragraph, Title
from annotate.render.words import findings
from annotate.render.words.measures import listed
from annotate.results.reports import Comparison, Report
from annotate.stats.values import Measure


def headlines(report: Report) -> list[Finding]:
    """The measures that the campaign is about, and its requirement."""
    found = [findings.headline(report, key) for key in report.within_margin]
    if report.requirement:
        found.append(findings.requirement(report.requirement, report.status))
    return found


def caveats(report: Report) -> list[Paragraph]:
    """What a reader must know before relying on the headlines."""
    return [Paragraph(text) for text in (findings.basis(report), *report.notes) if text]


def agreement(report: Report) -> Iterator[Block]:
    """Nothing unless some document was judged twice."""
    team = report.agreement
    if not team.documents:
        return
    yield Heading(f"Agreement on the {numbers.some(team.documents, 'document')} judged more than once")
    yield tables.coefficients(team, report.confidence)
    if team.note:
        yield Paragraph(team.note)
    if team.pairs:
        yield tables.pairs(team)


def campaigns(reports: Sequence[Report]) -> Iterator[Block]:
    """Several campaigns in one table, with what the table has no room for."""
    yield Title(numbers.some(len(reports), "campaign"))
    if not reports:
        return
    yield Paragraph(" ".join(_shared(reports, findings.subject)))
    yield tables.campaigns(reports)
    shown = [report.metrics[key] for report in reports for key in report.within_margin]
    legend = _shared(
        reports, lambda report: f"Intervals are at {numbers.level(report.confidence)} confidence."
    )
    if short := [report for report in reports if not all(report.within_margin.values())]:
        margins = listed(dict.fromkeys(f"±{report.design.margin:g}" for report in short))
        legend.append(
            f"A star marks a figure that is not within its margin ({margins}); "
            "the campaign's own report says what reaching it would cost."
        )
    yield Paragraph(" ".join([*legend, *_brackets(shown)]))
    for sentence in _shared(reports, findings.basis):
        yield Paragraph(sentence)
    for report in reports:
        if report.requirement:
            outcome = findings.requirement(report.requirement, report.status)
            yield Paragraph(f"{report.campaign}: {outcome.name}: {outcome.figure}. {outcome.caveat}")
        for note in report.notes:
            yield Paragraph(f"{report.campaign}: {note}")


def comparison(value: Comparison) -> Iterator[Block]:
    """Two systems on the same judgments."""
    yield Title(f'"{value.first}" against "{value.second}"')
    yield Paragraph(f'{value.status.capitalize()}: both are scored on the judgments of "{value.campaign}".')
    for key in value.differences:
        yield findings.difference(value, key)
    yield from map(Paragraph, value.notes)
    yield Heading(f"Each system, with {numbers.level(value.confidence)} intervals")
    yield tables.systems(value)
    yield from map(Paragraph, _brackets(m for metrics in value.metrics.values() for m in metrics.values()))


def _shared(reports: Sequence[Report], say: Callable[[Report], str]) -> list[str]:
    """What `say` says of each campaign: once where it is the same for all, else with their names."""
    names: dict[str, list[str]] = {}
    for report in reports:
        names.setdefault(say(report), []).append(report.campaign)
    return [
        text if len(names) == 1 else f"{', '.join(group)}: {text}" for text, group in names.items() if text
    ]


def _brackets(shown: Iterable[Measure]) -> list[str]:
    any_worst = any(measure.estimate is not None and numbers.worst_case(measure) for measure in shown)
    return [f"Square brackets hold the worst case. {findings.WORST_CASE}"] if any_worst else []
