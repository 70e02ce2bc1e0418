"""Models every record, gene or window of a set on its own, on all cores or on a cluster."""
