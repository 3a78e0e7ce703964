"""Rule packs: YAML files of tells, found in the prose and weighed a pack at a time."""
