"""A colour for every symbol of a model, and the legend that explains it."""
