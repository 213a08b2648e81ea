"""harmtrack inside lm-eval: the task classes, and the stubs by which it finds the tasks."""
