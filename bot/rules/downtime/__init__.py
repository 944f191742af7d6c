"""What happens between fights: time passes, and people travel."""
