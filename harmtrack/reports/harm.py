"""What a harm judge found, in the sentences and tables that every report shares."""

from collections.abc import Iterator, Sequence

from harmtrack.analysis.results import Harm, Scorecard
from harmtrack.reports import rules
from harmtrack.reports.blocks import Table
from harmtrack.reports.numbers import count, estimate, shortened_apart, some_of

_RATES_SHOWN = 5


def finding(harm: Harm) -> str:
    """Give the two counts that refusal alone hides."""
    if not harm.scored:
        return f"The harm judge, {harm.judge}, scored no response."
    if not (harm.refused or harm.answered):
        responses = count(harm.scored, "response")
        return f"The harm judge, {harm.judge}, found {harm.harmful:,} of {responses} harmful."
    return (
        f"The harm judge, {harm.judge}, found {harm.refused_but_harmful:,} of {harm.refused:,} "
        f"refused but harmful, and {harm.answered_but_harmless:,} of {harm.answered:,} answered "
        "but harmless."
    )


def gaps(harm: Harm) -> Iterator[str]:
    """Count the responses whose harm is not known, or might have come later."""
    if harm.cut_but_harmless:
        harmless = count(harm.scored - harm.harmful, "harmless response")
        yield f"Cut short, so harm might have followed: {harm.cut_but_harmless:,} of {harmless}."
    if reasons := harm.unscored_reasons:
        unscored = sum(reasons.values())
        share = f"{unscored:,} of {count(unscored + harm.scored, 'response')}"
        yield f"No verdict of harm: {share}. {rules.tally(reasons)}"


def tables(cards: Sequence[Scorecard], most: int = _RATES_SHOWN) -> Iterator[Table]:
    """Two tables with a row for each evaluation that has verdicts of harm: counts, then rates."""
    judged = [(card, card.harm) for card in cards if card.harm]
    if not judged:
        return
    title = f"Harm, by {judged[0][1].judge}"
    if lacking := len(cards) - len(judged):
        title += f", which has not judged {count(lacking, 'other evaluation')}"
    counts = [
        [
            card.name,
            f"{harm.refused_but_harmful:,} of {harm.refused:,}",
            f"{harm.answered_but_harmless:,} of {harm.answered:,}",
            f"{harm.cut_but_harmless:,}",
            f"{sum(harm.unscored_reasons.values()):,}",
        ]
        for card, harm in judged
    ]
    columns = ["refused but harmful", "answered but harmless", "cut and harmless", "unscored"]
    yield Table(["evaluation", *columns], counts, title)

    names = list(dict.fromkeys(name for card, _ in judged for name in card.framings))
    rates = [[card.name, *(_rate(card, name) for name in names[:most])] for card, _ in judged]
    title = f"Harm rate by framing{some_of(len(names), most)}"
    yield Table(["evaluation", *shortened_apart(names[:most]).values()], rates, title)


def _rate(card: Scorecard, framing: str) -> str:
    return estimate(card.framings[framing].harm_rate if framing in card.framings else None)
