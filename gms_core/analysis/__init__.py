"""Measures of a model. Each profile has one float32 a symbol, over all records end to end."""
