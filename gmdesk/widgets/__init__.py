"""Parts that know nothing of a campaign: the theme, chips, dice, forms and layouts."""
