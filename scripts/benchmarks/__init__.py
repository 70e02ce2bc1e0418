"""The benchmark. Each module in `parts` has `rows(bench) -> Iterator[Row]`."""
