"""The processes that run users' functions. The engine's package `python.worker` starts them and talks to them.

`daemon` forks the workers, and each runs `serving`. A task names its program, which is the module here whose `run`
does the work: `calls`, `partitions`, `groups`, `row_tables`, `batch_tables` or `analysis`. Only the modules that need
pandas or PyArrow import them.
"""
