"""What is done to a whole sheet: it advances, gives, is copied or is renamed."""
