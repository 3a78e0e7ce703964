"""What the writer sees. Each feature is a plain function of a snapshot, and sends nothing itself."""
