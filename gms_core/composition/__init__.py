"""Which short words each part of a sequence is made of, and where that differs beyond noise."""
