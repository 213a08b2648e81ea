"""lm-eval tasks: behaviour sets, framings and study presets."""
