"""A leaderboard as a page."""

from harmtrack.analysis.leaderboard import Leaderboard
from harmtrack.reports.html.page import render
from harmtrack.reports.text import leaderboard as words


def page(leaderboard: Leaderboard) -> str:
    return render("leaderboard.html", leaderboard=leaderboard, words=words)
