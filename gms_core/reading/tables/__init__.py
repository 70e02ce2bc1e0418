"""The parts of the table reader: numbers as people write them, and where the data starts."""
