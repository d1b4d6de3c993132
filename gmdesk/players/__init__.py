"""The player screen. It is given the players' view and a way to send requests, and nothing else."""
