"""Surfaces: a window that moves over a grid in two directions. The method is ours."""
