# yaml-language-server: $schema=pack.schema.json
format: 1
name: gpt
version: "1"
description: The polished, promotional register that chat models made famous.
group: wording
measured: 2026-12-25
half_life_months: 24

rules:
  - id: delve
    phrases: ["delv(e|es|ed|ing) (deeper|deep|) (into|)"]
    message: Few people delve; models do it all the time.
    rationale: The verb was rare in print until chat models took it up as their way to announce a topic.
    advice: Say what you did, such as read, tested or compared, or just start on the topic.
    replace: {delve into: look into, delves into: looks into, delved into: looked into, delving into: looking into}
    examples:
      fires: ["Let us delve into the logs.", "The report delves deeper."]
      silent: ['She never writes "delve".']
