"""The console front end: the same game in a terminal."""
