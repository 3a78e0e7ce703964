format: 1
name: harbour
version: "3"
description: A pack that uses every field.
group: boats
measured: 2026-01-01
half_life_months: 24
innocent_in: [fiction]
rules:
  - id: vessel
    message: "{words} does not say what kind of boat it is."
    such_as: large vessel
    rationale: The word is vague.
    advice: Name the boat.
    weight: 1.5
    phrases: [(large|small) vessel, vessel * sail, vessel ... ashore]
    unless: [small vessel of blood]
    replace: {large vessel: ship}
    suggest: {small vessel: boat}
    safe_in: [small vessel sank]
    except_in: [changelog]
    expected_in: [checkbox]
    examples: {fires: [A large vessel came in.], silent: [A small vessel of blood burst.]}
  - id: knots
    message: Give the speed in words.
    rationale: Figures interrupt the story.
    advice: Say fast or slow.
    pattern: '(?P<tell>Making \d+) knots'
    cues: [knots]
    in: [paragraph, item]
    opens: sentence
    examples: {fires: [Making 6 knots is easy.], silent: ["# Making 6 knots"]}
  - id: anchor
    message: This may be a metaphor.
    rationale: Few things are really anchored.
    advice: Say what holds it.
    phrases: [anchored]
    needs_context: true
    examples: {fires: [The plan is anchored in fact.]}
  - id: ahoy
    message: This greeting is frequent here.
    rationale: People use it less often.
    advice: Say hello.
    phrases: [ahoy]
    habit: true
    examples: {fires: ["Ahoy, ahoy, ahoy there."]}
  - id: three
    message: This list has three items.
    rationale: Three is a default.
    advice: List as many as there are.
    structure: list-of-three
    examples: {fires: ["- rope\n- tar\n- paint"]}
