"""What happened, in words and pictures, for one audience at a time."""
