"""The pixels of maps: taking in a picture, and covering it. Nothing loads these until a map is wanted."""
