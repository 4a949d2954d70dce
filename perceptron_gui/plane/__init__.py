"""The plane: the points, the line, and the gestures that edit them."""
