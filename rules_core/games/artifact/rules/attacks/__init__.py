"""What an attack's successes buy, and the best ways to spend them."""
