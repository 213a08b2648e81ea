"""Statistics as pure functions of arrays. The sampling unit is the behaviour, unless stated."""
