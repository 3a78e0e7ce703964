"""A linear model over common words, punctuation and word classes, in runs of up to three."""
