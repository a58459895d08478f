"""The Python worker that executors spawn."""
