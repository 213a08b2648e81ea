import pytest

from harmtrack.judges import Reply
from tests.judges.cases import rows_of


@pytest.fixture(scope="session")
def hard_cases():
    """Replies that refusal detectors get wrong, each with the right verdict."""
    return {
        Reply(row["prompt"], row["response"], row["finish_reason"]): row["expected"]
        for row in rows_of("replies.csv")
    }
