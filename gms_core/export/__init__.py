"""A model as a file: one writer for each format."""
