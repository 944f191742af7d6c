"""/hit, /wound, /attack, /act, /fight, /next and /map."""
