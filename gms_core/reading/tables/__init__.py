"""The parts of the table reader: rows, the header, the columns' roles, and matrices."""
