"""Who is at the table: the order, the rows that show it, and the zones."""
