"""Results rendered for people and other programs."""
