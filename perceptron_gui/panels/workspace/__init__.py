"""The frame of the window, with the tools and the large view."""
