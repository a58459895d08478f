"""Frames of other shapes, from one or several."""
