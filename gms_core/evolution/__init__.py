"""Finding a sequence whose published shape is a given one. The method is ours."""
