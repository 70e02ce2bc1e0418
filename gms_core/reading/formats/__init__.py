"""One module a format. Each turns text into entries and leaves their letters as they are."""
