"""What `setup.py` and the Makefile need to build the engine."""
