"""Text in, evidence out. The engine knows nothing of editors, terminals or model runtimes."""
