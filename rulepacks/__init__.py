"""The rule packs that ship with TELL, and their JSON Schema."""
