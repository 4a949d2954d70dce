"""Where points, boundaries and shading lie on the screen, for each kind of data."""
