"""What every game plays by at the table: turns, cards, conditions, items, names and the clock."""
