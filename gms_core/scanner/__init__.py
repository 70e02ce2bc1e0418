"""The published scanner, with its Sequence Affinity and Sequence Metric."""
