"""The pages that take the place of the table in the GM's window. Each is loaded when it is first opened."""
