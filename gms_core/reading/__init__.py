"""The one reader: sequences, tables and annotations, as people save and paste them."""
