"""Colours that stay apart under colour blindness and show on light and dark backgrounds.

Each ramp but the diverging one grows steadily lighter, so its order survives any colour vision
and a grey print.
"""

POSITION = ("#4350cf", "#8a4bc9", "#cc4d9a", "#f2705a", "#f5a31f")
BRIGHTNESS = ("#9c2e27", "#c73a2e", "#f25c48", "#ff9c85")
AMOUNT = ("#5b4aa8", "#3872b0", "#1f9a9a", "#4cb866", "#b0c41f")
HEAT = ("#14123a", "#4a2a8a", "#a93a8c", "#ee6a4d", "#fbb938", "#fdf6c3")
DIVERGING = ("#2b6cb8", "#7fa8d4", "#c9c5c0", "#eda455", "#cf5a16")  # about a middle of 0
NEUTRAL = "#b2b6bf"
GAP = "#c8ccd4"  # an empty cell of a grid
KINDS = {"direct": "#5b6ee1", "inverted": "#cc5a9a", "tandem": "#009e73"}  # of matches

# After Okabe and Ito's set, adjusted to stay clear of the grey, with a violet and a wine in place
# of its yellow and its black.
BLUE, ORANGE, GREEN, PINK = "#026cb2", "#e69f00", "#0e977d", "#f46f96"
SKY, VERMILION, VIOLET, WINE = "#56b4e9", "#d55e00", "#7a4fe8", "#a93053"
DISTINCT = (BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, VIOLET, WINE)
# Past eight, no set stays apart for everyone. These differ from the first eight in shade or hue.
FURTHER = (
    "#b5c22e", "#8c613c", "#3fcfb8", "#f79bb5", "#5f7a1e", "#b49cf5", "#f58f66", "#1c7078",
    "#c247c9", "#7fcb7a", "#a88a1c", "#5f86f2", "#e8455f", "#75588c", "#cdb087", "#2e9db5",
)  # fmt: skip
CATEGORIES = DISTINCT + FURTHER
