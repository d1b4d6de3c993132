"""What is prepared and kept between fights: the bestiary, encounters and goals."""
