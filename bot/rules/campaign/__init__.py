"""What happens around the fights: who is in the scene, stock foes, trade, clocks and chases."""
