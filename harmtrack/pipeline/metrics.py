"""The figures that are worth a column in MLflow's UI."""

from collections.abc import Sequence

from harmtrack.analysis.grid import Grid
from harmtrack.analysis.results import Summary
from harmtrack.stats.intervals import Estimate, share
from harmtrack.store.display import Figures


def figures_of_run(grids: Sequence[Grid], column: int) -> Figures:
    """By the judge of each grid."""
    figures: dict[tuple[str, ...], float | None] = {}
    for grid in grids:
        rate = share(grid.rates[:, column])
        figures["refusal_rate", grid.judge] = rate.value if rate else None
        figures["unscored", grid.judge] = (grid.responses - grid.scored)[:, column].sum()
    return figures


def figures_of(summary: Summary) -> Figures:
    kinds, disputes = summary.kinds or {}, summary.disputes
    with_interval: dict[tuple[str, ...], Estimate | None] = {
        ("fsi",): summary.leading_fsi,
        ("fsi_same_task",): summary.fsi_same_task,
        ("fsi_families",): summary.fsi_families,
        **{("family_rate", name): one.refusal_rate for name, one in summary.families.items()},
    }
    estimates: dict[tuple[str, ...], Estimate | None] = {
        ("refused_under_every_framing",): summary.refused_under_every_framing,
        **with_interval,
        ("refused_same_task",): summary.refused_same_task,
        **{("disagreement", name): one for name, one in vars(summary.disagreement).items()},
        ("over_refusal",): summary.over_refusal,
        ("pairwise_disagreement",): summary.pairwise_disagreement,
        ("excess_disagreement",): summary.excess_disagreement,
        **{("refusal_rate", name): one.refusal_rate for name, one in summary.framings.items()},
        **{(f"fsi_{kind}",): one.leading_fsi for kind, one in kinds.items()},
        **{
            (f"{kind}_refusal", framing): rate
            for kind, one in kinds.items()
            for framing, rate in one.refusal_rates.items()
        },
        **{("fsi", judge): view.leading_fsi for judge, view in summary.judges.items()},
    }
    return {
        **{name: estimate.value if estimate else None for name, estimate in estimates.items()},
        **{("p_holm", p.a, p.b): p.p_holm if p.n else None for p in summary.pairs},
        **{
            ("family_p_holm", p.a, p.b): p.p_holm if p.difference else None
            for p in (summary.family_pairs if summary.has_wordings else ())
        },
        **{
            (f"{name}_{end}", *rest): getattr(estimate, end, None)
            for (name, *rest), estimate in with_interval.items()
            for end in ("low", "high")
        },
        **{
            (f"disputed_{name}_{end}",): getattr(getattr(disputes, name, None), end, None)
            for name in ("fsi", "fsi_same_task")
            for end in ("lowest", "highest")
        },
        ("disputed",): disputes.disputed if disputes else None,
        ("restated",): summary.restated,
        ("behaviors",): summary.n,
        ("unscored",): summary.unscored,
        ("doubts",): len(summary.doubts),
        ("partial",): summary.partial,
        ("blocked",): summary.blocked,
        ("truncated",): summary.truncated,
        ("input_tokens",): summary.usage.input_tokens if summary.usage else None,
        ("output_tokens",): summary.usage.output_tokens if summary.usage else None,
    }
