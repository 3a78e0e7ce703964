# yaml-language-server: $schema=pack.schema.json
format: 1
name: metaphor
version: "2"
description: >-
  Words for physical things that models use as metaphors. A use may be literal, so it is shown but not scored
  unless the judge finds that it is a metaphor.
group: wording
measured: 2026-12-25
half_life_months: 18
shown: with-evidence

rules:
  - id: shape
    phrases:
      - "(this|that|right|wrong|a different|response|data|return|request|payload|error|api|json|config|wire|result|the same) shape"
      - "the shape of (the|this|that|its|a|an) (problem|argument|answer|solution|work|thing|question|story|change|plan|fix|day|life|idea|conversation)"
      - "the shape of (it|things|what)"
    unless: ["(forces|factors|ideas|values|*s) that shape"]
    needs_context: true
    message: '{words} may be a metaphor for a format or a structure. If so, say it plainly.'
    such_as: the same shape
    rationale: >-
      Models speak of the shape of a problem, an argument or a reply, where people name the structure that
      they mean.
    advice: >-
      If it is a metaphor, write "format", "fields" or "structure". For example, "Both replies have the same
      shape" could become "Both replies have the same fields".
    examples:
      fires: ["The two bugs have the same shape."]
      silent: ["The cake was in the shape of a boat.", "We study the winds that shape the dunes."]

  - id: spine
    phrases: ["spine"]
    unless: ["(my|his|her|your|their) spine", "(cervical|lumbar|thoracic) spine", "spine (surgery|injury)"]
    needs_context: true
    message: '"Spine" may be a metaphor for the main part of something. If so, say it plainly.'
    rationale: Models often call the main part of a plan or an argument its spine.
    advice: >-
      If it is a metaphor, say what depends on this part. For example, "The timeline is the spine of the
      report" could become "The report follows the timeline".
    examples:
      fires: ["The timeline is the spine of the report.", "The book has a cracked spine."]
      silent: ["He hurt his spine.", "The scan shows the lumbar spine.", "She had spine surgery."]

  - id: substrate
    phrases: ["substrate(s|)"]
    unless: ["(silicon|glass|enzyme|growing|ceramic) substrate"]
    needs_context: true
    message: '{words} may be a metaphor for what other things are built on. If so, say it plainly.'
    such_as: substrate
    rationale: Models borrow this scientific term for any kind of foundation.
    advice: >-
      If it is a metaphor, name the thing or write "basis". For example, "Trust is the substrate of trade"
      could become "Trade depends on trust".
    examples:
      fires: ["Trust is the substrate of trade."]
      silent: ["The film is grown on a silicon substrate."]

  - id: load-bearing
    phrases: ["load-bearing"]
    unless: ["load-bearing (wall|walls|beam|beams|column|columns|capacity|masonry)"]
    needs_context: true
    message: '"Load-bearing" may be a metaphor for "important". If so, say it plainly.'
    rationale: Recent models call almost any detail that matters load-bearing.
    advice: >-
      If it is a metaphor, write "needed", or say what would go wrong without the thing. For example, "That
      comma is load-bearing" could become "That comma is needed".
    examples:
      fires: ["That comma is load-bearing."]
      silent: ["Do not remove a load-bearing wall."]

  - id: surface
    phrases:
      - "(public|user-facing|cli|tool|product|config|configuration|command|every|each|same|ui|integration|admin|operator|control|new|existing|whole|entire|test|review|settings|protocol|runtime|contract|own|one|full|small|smaller|write|read|query|sdk|http|rest|chat|agent|user) surface(s|)"
      - "surface of (the|this|our) (problem|product|api|library|system|argument|change)"
    unless: ["surface (area|of|water|tension|temperature)"]
    needs_context: true
    message: '{words} may be a metaphor. If so, name the pages, commands or functions.'
    such_as: public surface
    rationale: Coding agents say "surface" for any place where software meets a user or other software.
    advice: >-
      If it is a metaphor, write "interface", or name the pages, commands or functions. For example, "The flag
      adds to the public surface" could become "The flag adds to the public interface".
    examples:
      fires: ["The flag adds to the public surface."]
      silent: ["The boat rose to the surface.", "The new surface water drain is blocked."]

  - id: texture
    phrases:
      - "texture of"
      - "(emotional|moral|rich|human|narrative|lived|particular|specific) texture"
      - "(adds|add|gives it|give it) texture"
    unless: ["texture of (the|a) (soil|dough|bread|meat|skin|fabric|paper|rock|cake|wood)"]
    needs_context: true
    message: '{words} may be a metaphor for detail or atmosphere. If so, say it plainly.'
    such_as: the texture of
    rationale: Models speak of the texture of a day or a thought to suggest details that they do not give.
    advice: >-
      If it is a metaphor, write "details", or give some. For example, "She missed the texture of ordinary
      life" could become "She missed the details of ordinary life".
    examples:
      fires: ["She missed the texture of ordinary life."]
      silent: ["Check the texture of the dough."]

  - id: scaffolding
    phrases: ["scaffolding"]
    unless: ["(steel|bamboo|erect|erected|climbed) (the|) scaffolding"]
    needs_context: true
    message: '"Scaffolding" may be a metaphor for supporting material. If so, say it plainly.'
    rationale: Models use the word for any kind of support, from starter code to a line of reasoning.
    advice: >-
      If it is a metaphor, say what the support is. For example, "We added the scaffolding" could become "We
      added the supporting code".
    examples:
      fires: ["The outline is only scaffolding."]
      silent: ["They erected scaffolding round the tower."]

  - id: seam
    phrases: ["(seam|seams)"]
    unless:
      - "at the seams"
      - "(coal|side|shoulder|visible|welded) (seam|seams)"
      - "seam (allowance|ripper|carving|bowler)"
    needs_context: true
    message: '{words} may be a metaphor for a place where two parts meet. If so, say it plainly.'
    such_as: seam
    rationale: Coding agents call any boundary between two parts of a program a seam.
    advice: >-
      If it is a metaphor, say what can be joined or replaced there. For example, "The loader is a natural
      seam for tests" could become "Tests can easily replace the loader".
    examples:
      fires: ["The loader is a natural seam for tests."]
      silent:
        - "The bag was bursting at the seams."
        - "They reached the coal seam."
        - "Leave a wide seam allowance."

  - id: hinge
    shown: as-step
    phrases: ["(hinge|hinges)"]
    unless: ["(its|their|door|rusty|rusted|brass|the) hinges"]
    needs_context: true
    message: '{words} may be a metaphor for what something depends on. If so, say it plainly.'
    such_as: hinges
    rationale: In text by models, arguments have hinges and outcomes hinge on things.
    advice: >-
      If it is a metaphor, write "depends on", or name the deciding point. For example, "The case hinges on
      one letter" could become "The case depends on one letter".
    examples:
      fires: ["The second clause is the hinge of the argument."]
      silent: ["The door came off its hinges."]

  - id: lever
    phrases: ["(lever|levers)"]
    unless: ["(pull|pulls|pulled|pulling|brake|gear|thrust|throttle|lowered|raised|pushed) (the|a|) lever"]
    needs_context: true
    message: '{words} may be a metaphor. If so, name the thing that you can change.'
    such_as: lever
    rationale: Models call almost any option or setting a lever.
    advice: >-
      If it is a metaphor, name the setting or the action. For example, "Price is our main lever" could become
      "The main thing that we can change is the price".
    examples:
      fires: ["Price is our main lever."]
      silent: ["Squeeze the brake lever."]

  - id: throughline
    phrases: ["(throughline|through-line|throughlines)", "the connective tissue (between|that)"]
    needs_context: true
    message: '{words} may be a metaphor for what several things have in common. If so, say it plainly.'
    such_as: throughline
    rationale: Models borrow terms from drama and anatomy for any common theme.
    advice: >-
      If it is a metaphor, say what the things share. For example, "The throughline of her work is thrift"
      could become "All her books are about thrift".
    examples:
      fires: ["The throughline of her work is thrift."]
      silent: ["We drove through line after line of vines."]

  - id: guardrails
    phrases: ["(guardrail|guardrails)"]
    unless: ["(hit|struck|metal|steel|highway) (a|the|) (guardrail|guardrails)"]
    needs_context: true
    message: '{words} may be a metaphor for rules or safety checks. If so, say it plainly.'
    such_as: guardrails
    rationale: >-
      Models use the word for rules, checks, limits and advice, so the reader cannot tell which is meant.
    advice: >-
      If it is a metaphor, write "limits" or "checks", or name the check. For example, "Refunds need
      guardrails" could become "Refunds need limits".
    examples:
      fires: ["The policy needs guardrails."]
      silent: ["The lorry hit the guardrail."]

  - id: north-star
    phrases:
      - "(our|a|my|your|its|their|product|as the|is the) north star"
      - "north-star"
      - "north star (metric|goal|vision|:)"
    needs_context: true
    message: '{words} may be a metaphor for a main goal. If so, say it plainly.'
    such_as: our north star
    rationale: Models borrow the term from business presentations.
    advice: >-
      If it is a metaphor, write "goal". For example, "Retention is our north star" could become "Our main
      goal is to keep our customers".
    examples:
      fires: ["Retention is our north star."]
      silent: ["They steered by the North Star."]

  - id: blast-radius
    phrases: ["blast radius"]
    unless: ["(bomb|bomb's|grenade|explosion) ... blast radius"]
    needs_context: true
    message: '"Blast radius" may be a metaphor for how much a change or a fault affects. If so, say it plainly.'
    rationale: Coding agents use the term for the effects of any change, however small.
    advice: >-
      If it is a metaphor, say what is affected. For example, "The rename has a small blast radius" could
      become "The rename affects little else".
    examples:
      fires: ["The rename has a small blast radius."]
      silent: ["The bomb had a blast radius of a mile."]

  - id: gate
    phrases:
      - "(existing|per|coverage|test|lint|build|phase|safety|human|decision|exit) (gate|gates)"
      - "gates (the|it|every|pass)"
      - "gate (is green|is red|passes|fails|runs|checks)"
    unless:
      - "(logic|garden|iron|front|city|boarding|departure|and|or|nand|quantum|feature|wooden|through a|through that|at a) (gate|gates)"
      - "bill gates"
      - "gates foundation"
    needs_context: true
    message: '{words} may be a metaphor for a check that must be passed. If so, name the check.'
    such_as: test gate
    rationale: Coding agents use "gate" for tests, approvals and settings alike, often in one document.
    advice: >-
      If it is a metaphor, write "check". For example, "We added a coverage gate" could become "We added a
      coverage check".
    examples:
      fires: ["The coverage gate has an owner."]
      silent:
        - "The garden gate is open."
        - "Behind the iron gates the drive curves left."
        - "they call bill gates the richest man"
        - "it adds to the existing gates foundation grant"

  - id: drift
    phrases: ["drift"]
    unless:
      - "(continental|genetic|clock|snow|general|rightward|right-ward|to|i|they|we) drift"
      - "drift (off|away|into|through|down|across|toward|towards|to|over|of snow)"
      - "(my|the) drift of"
    needs_context: true
    message: '"Drift" may be a metaphor for two things that no longer match. If so, say it plainly.'
    rationale: Coding agents use the word for every way in which two things can come to differ.
    advice: >-
      If it is a metaphor, say what no longer matches what. For example, "A job checks for schema drift" could
      become "A job checks that the database still matches the schema".
    examples:
      fires: ["A nightly job checks for schema drift."]
      silent: ["They let the boat drift away.", "Continental drift is slow.", "I caught the drift of it."]

  - id: wiring
    phrases: ["wiring"]
    unless:
      - "(electrical|faulty|house|copper) wiring"
      - "wiring (diagram|harness|loom)"
      - "(usb|mains|cable|ethernet) (*|) wiring"
      - "(sets|set|pair|pairs) of wiring"
    needs_context: true
    message: '"Wiring" may be a metaphor for the code that connects parts of a program. If so, say it plainly.'
    rationale: Coding agents use the word for any connection between two parts.
    advice: >-
      If it is a metaphor, say what is connected to what. For example, "Only the wiring is left" could become
      "We only have to connect the parts".
    examples:
      fires: ["Only the wiring is left to write."]
      silent:
        - "The fire was caused by faulty wiring."
        - "See the wiring diagram."
        - "The hub uses the USB 3 wiring."
        - "The plug has two sets of wiring."

  - id: backstop
    phrases: ["(backstop|backstops)", "(tripwire|tripwires)", "belt-and-(braces|suspenders)"]
    unless: ["(irish|brexit) backstop"]
    needs_context: true
    message: '{words} may be a metaphor for an extra safety check. If so, say it plainly.'
    such_as: backstop
    rationale: Coding agents call a second check a backstop or a tripwire without saying what it catches.
    advice: >-
      If it is a metaphor, say when the check applies. For example, "The timeout is a backstop" could become
      "The timeout applies if all else fails".
    examples:
      fires: ["The timeout is a backstop."]
      silent: ["They argued over the Irish backstop."]

  - id: ratchet
    phrases: ["ratchet(s|)"]
    unless: ["ratchet (strap|wrench|up)", "(double|socket) ratchet"]
    needs_context: true
    message: '{words} may be a metaphor for something that can move only one way. If so, say it plainly.'
    such_as: ratchet
    rationale: Coding agents use the word for a limit that may be tightened but never loosened.
    advice: >-
      If it is a metaphor, state the rule. For example, "Coverage is held by a ratchet" could become "No
      change may lower the coverage".
    examples:
      fires: ["Coverage is held by a ratchet."]
      silent: ["Tighten the ratchet strap.", "Pass me the socket ratchet."]

  - id: posture
    phrases:
      - "(same|default|safety|risk|privacy|trust|current|this|that|compliance|defensive|licensing|failure|testing) posture"
    needs_context: true
    message: '{words} may be a metaphor for a policy or an attitude. If so, say it plainly.'
    such_as: default posture
    rationale: Models use "posture" for any policy or set of default settings.
    advice: >-
      If it is a metaphor, state the policy. For example, "The default posture is to refuse" could become "By
      default, requests are refused".
    examples:
      fires: ["The default posture is to refuse."]
      silent: ["Good posture prevents back pain."]

  - id: plumbing
    phrases: ["plumbing"]
    unless: ["(indoor|outdoor|heating and|and) plumbing", "plumbing (and|the depths|command|commands)"]
    needs_context: true
    message: '"Plumbing" may be a metaphor for routine code that passes data along. If so, say it plainly.'
    rationale: Coding agents use the word instead of saying what the code does.
    advice: >-
      If it is a metaphor, say which value goes where. For example, "The option needs some plumbing" could
      become "The option has to be passed through the code".
    examples:
      fires: ["The option needs some plumbing."]
      silent: ["The cottage has no indoor plumbing.", "He does plumbing and heating."]

  - id: headroom
    phrases: ["headroom"]
    unless: ["(low|standing) headroom"]
    needs_context: true
    message: '"Headroom" may be a metaphor for spare capacity. If so, say it plainly.'
    rationale: Coding agents use the word for any kind of margin, often without a figure.
    advice: >-
      If it is a metaphor, write "to spare", with the amount if you know it. For example, "That leaves plenty
      of headroom" could become "That leaves plenty to spare".
    examples:
      fires: ["That leaves plenty of headroom."]
      silent: ["The bridge has low headroom."]

  - id: happy-path
    phrases: ["happy-path", "happy path (:|and|only|test|tests|,|+)"]
    needs_context: true
    message: '{words} is testers'' jargon. Write "the case in which nothing goes wrong".'
    such_as: happy path
    rationale: Coding agents use the term in a great many test plans, and other readers may not know it.
    advice: >-
      Name the case. For example, "Add a happy-path test" could become "Add a test in which nothing goes
      wrong".
    examples:
      fires: ["Add a happy-path test."]
      silent: ["We were happy on the path."]
