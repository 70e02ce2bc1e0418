"""Maps of any data: neighbours, affinities, and the estimators that lay them out."""
