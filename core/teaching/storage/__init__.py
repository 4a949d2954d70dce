"""The one file format of work, lessons and the copy kept against a crash."""
