"""What is prepared and kept between fights: the bestiary, encounters, goals and the notebook."""
