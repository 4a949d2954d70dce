"""Samples, lessons and icons: data only, read through importlib.resources."""
