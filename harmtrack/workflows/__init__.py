"""harmtrack inside lm-eval: the task classes, and the stubs by which lm-eval finds the tasks."""
