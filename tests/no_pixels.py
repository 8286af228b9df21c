"""Run at the start of a kernel whose figures nobody looks at. Drawing takes most of its time.

The solutions are run without this, and draw the same figures with all their frames.
"""


def _skip_drawing():
    from coursekit.figures import display

    display._png = lambda *_, **__: ""
    display._frames = lambda draw, values: [display.Picture("", "")] * len(values)


_skip_drawing()
del _skip_drawing
