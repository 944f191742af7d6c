"""Events in words: what happened, for one viewer."""
