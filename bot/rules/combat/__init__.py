"""The parts of combat that both editions share, beyond the core."""
