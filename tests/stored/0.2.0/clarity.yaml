format: 1
name: clarity
version: "1"
measured: 2026-01-01
half_life_months: 24
rules:
  - id: noon
    message: This does not give the time.
    rationale: A log needs the hour.
    advice: Give the hour.
    weight: 0
    phrases: [noon]
    examples: {fires: [We left after noon.]}
