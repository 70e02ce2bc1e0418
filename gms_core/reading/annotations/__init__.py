"""The parts of the track reader: each format, and where its positions fall on the records."""
