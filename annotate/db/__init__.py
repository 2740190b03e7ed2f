"""Tables, connections, bulk loading and upgrades: every difference between the two databases."""
