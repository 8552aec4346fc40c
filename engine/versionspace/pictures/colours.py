"""The colours of pictures. S is blue, G amber, a positive green and a negative red."""

INK, GREY, RULE, MIST, PAPER = "#1c2330", "#596273", "#c9ced8", "#f1f3f6", "#ffffff"
BLUE, PALE_BLUE = "#0b5cad", "#dcebfa"
AMBER, PALE_AMBER = "#9a5b00", "#fdf0d5"
GREEN, RED = "#007a3d", "#c62828"
