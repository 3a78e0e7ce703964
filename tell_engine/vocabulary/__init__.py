"""The vocabulary audit: which words a workspace leans on. It adds nothing to any total."""
