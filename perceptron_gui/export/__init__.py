"""Taking the plane, the run and the data away as files."""
