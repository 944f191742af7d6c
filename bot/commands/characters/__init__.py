"""/char, /npc, /party and /mark."""
