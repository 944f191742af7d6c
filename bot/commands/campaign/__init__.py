"""Commands for what happens around the fights: clocks, a chase and the journal."""
