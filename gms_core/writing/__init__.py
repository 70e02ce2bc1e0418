"""What every writer needs: whole files, fast tables, and users' text kept harmless."""
