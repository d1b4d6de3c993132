"""What screens are given: forms, previews, the forecast, and the players' view."""
