"""`tell eval`: how often a profile is right and wrong, on texts that it was not fitted on."""
