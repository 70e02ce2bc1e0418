"""The view of composition: windows with like spectra of words draw together."""
