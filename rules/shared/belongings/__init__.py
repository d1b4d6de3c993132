"""What characters carry and can spend: items, money, loot and limited uses."""
