"""What a figure says about its shape, and where. The page and every picture share this."""
