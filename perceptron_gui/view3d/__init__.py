"""The third dimension: the points in a box that can be turned. It is painted without OpenGL."""
