"""Records, alphabets and the integer codes that every computation works on."""
