"""A model in a notebook: the viewer as a widget, a Matplotlib figure and a DataFrame."""
