"""Example sequences: public database records, credited by accession in their headers."""
