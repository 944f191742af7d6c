"""Replies that show how things stand: sheets, the party, the map, odds and the book."""
