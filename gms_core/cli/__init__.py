"""The `gms` command: one module for each subcommand."""
