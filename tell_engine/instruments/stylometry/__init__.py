"""Rhythm, punctuation and layout, against the range of people's texts of the same length."""
