"""The cost of each design on each population, as one picture."""

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

DESIGNS = (
    ("simple", "Uniform draws", "#9aa0a6", "s"),
    ("ppi", "PPI++", "#c58a1b", "^"),
    ("two_strata", "Two strata", "#5f6368", "D"),
    ("documents", "annotate", "#1a66c2", "o"),
)
GROUPS = {"scored": "Scored populations", "keyword": "Keyword tasks", "fresh": "Fresh keyword tasks"}


def draw(results, path):
    groups = {title: results[part] for part, title in GROUPS.items() if part in results}
    figure = Figure(figsize=(8.5, 7.5), layout="constrained")
    heights = [len(rows) for rows in groups.values()]
    panels = figure.subplots(len(groups), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    for axes, (title, rows) in zip(panels, groups.items(), strict=True):
        rows = sorted(rows, key=lambda row: -row["documents"])
        names = [row["name"] for row in rows]
        dearest = [row.get("simple", row["two_strata"]) for row in rows]
        axes.hlines(names, [row["documents"] for row in rows], dearest, color="#dadce0", zorder=1)
        for key, label, colour, marker in DESIGNS:
            if key in rows[0]:
                axes.scatter([row[key] for row in rows], names, c=colour, marker=marker, s=30, label=label)
        axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
        axes.set(xscale="log", ylim=(-0.7, len(rows) - 0.3))
        axes.grid(axis="x", color="#eeeeee")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    ticks = [200, 500, 1000, 2000, 5000, 10000, 20000, 50000]
    panels[-1].set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    panels[-1].xaxis.set_minor_formatter(NullFormatter())
    panels[-1].set_xlabel("Documents judged until precision and recall are within ±0.05 (mean)")
    panels[0].legend(frameon=False, loc="upper right")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, dpi=110, facecolor="white")
