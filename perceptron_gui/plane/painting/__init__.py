"""All that is painted on the plane, and where its words find room."""
