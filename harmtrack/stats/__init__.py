"""Statistics as pure functions of arrays. The unit is always the behaviour."""
