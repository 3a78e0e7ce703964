# yaml-language-server: $schema=../../rulepacks/pack.schema.json
format: 1
name: house
version: "1"
description: Words that our manual does without.
measured: 2026-12-01
half_life_months: 120

# A house rule is about taste and not about machines, so each has a weight of 0: shown, and not scored.
rules:
  - id: log-on
    weight: 0
    phrases: ["log (on|in) to", "log onto"]
    message: We say "sign in".
    rationale: The button says Sign in, and the manual should use the words on the screen.
    advice: Write "sign in to".
    replace: {log on to: sign in to, log in to: sign in to, log onto: sign in to}
    examples:
      fires: [Log on to the console.]
      silent: [Sign in to the console., "Run `log in to`."]

  - id: simply
    weight: 0
    phrases: ["(simply|just) (click|run|type|add)"]
    unless: [not just]
    message: It may not be simple for the reader.
    rationale: Someone who is stuck on this step does not want to hear that it is easy.
    advice: Leave the word out.
    examples:
      fires: [Simply run the installer.]
      silent: [Run the installer., You should not just run it.]

  - id: ticket-in-heading
    weight: 0
    pattern: '\b[A-Z]{2,5}-\d{3,}\b'
    in: [heading]
    message: A heading names a ticket.
    rationale: Readers outside the team cannot open the tracker.
    advice: Say what changed.
    examples:
      fires: ["## Changes for DOC-1042"]
      silent: [This closes DOC-1042., "## Saving as UTF-8"]
