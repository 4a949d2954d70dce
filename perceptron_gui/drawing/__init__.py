"""Painting in data coordinates, shared by the plane and the smaller plots."""
