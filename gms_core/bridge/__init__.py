"""What the page's worker calls. It holds the page's models and no logic of its own."""
