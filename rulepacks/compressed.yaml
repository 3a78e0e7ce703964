# yaml-language-server: $schema=pack.schema.json
format: 1
name: compressed
version: "2"
description: Note-taking shorthand that makes the plans and reports of coding agents hard to read.
group: compression
measured: 2026-12-25
half_life_months: 24
shown: with-evidence

rules:
  - id: slash-chain
    pattern: |-
      (?x)
      [A-Za-z] (?<![\w/.~:-].) [\w-]*+ (*SKIP)
      (?<! \b (?:src|lib|usr|etc|var|bin|opt|tmp|pkg|cmd|docs|apps|packages|crates|refs|origin) (?=/) )
      (?: (?:/[A-Za-z][\w-]*+){2,}+ (?!/|\.\w) | (?:\ /\ [A-Za-z][\w-]*+){2,}+ )
    cues: ["/"]
    habit: true
    message: '{words} makes the reader guess what each slash means. Write "and" or "or".'
    such_as: create/edit/delete
    rationale: >-
      A slash can mean "and", "or" or "then", so the reader has to guess which you mean. Coding agents use
      slashes to save words.
    advice: >-
      Write the list with commas and "and" or "or". For example, "Users can create/edit/delete notes" could
      become "Users can create, edit and delete notes".
    examples:
      fires: ["Users can create/edit/delete their notes."]
      silent: ["Open /usr/local/bin or docs/api/index.md, and/or ask.", "It is in src/text/parsing now."]

  - id: comma-list
    pattern: |-
      (?x)
      ,\ (?<=\w..) (?P<tell> \w[\w'/-]*+ (?:\ \w[\w'/-]*+){0,2}+
        (?:,\ \w[\w'/-]*+ (?:\ \w[\w'/-]*+){0,2}+ ){3,20}+ )
    cues: [", "]
    habit: true
    in: [paragraph, item, cell]
    message: '{words} is part of a list too long to take in. Split it up.'
    such_as: search, exports, alerts, and logs
    rationale: >-
      A long list looks thorough, but it says nothing about any of its items. Coding agents write such lists
      very often.
    advice: >-
      Keep every item that the reader needs. Group related items, and give each group its own sentence.
    examples:
      fires: ["It covers billing, search, exports, alerts, and audit logs."]
      silent: ["It covers billing, search and exports."]

  - id: hyphen-compound
    pattern: '[A-Za-z](?<![\w/.-].)[A-Za-z]++(*SKIP)(?:-[a-z]{2,}+)++(?![\w/])'
    cues: ["-"]
    habit: true
    in: [paragraph, item, cell]
    message: '{words} is one of many hyphenated words. Write out the unfamiliar ones.'
    such_as: tenant-scoped
    rationale: >-
      One hyphenated word is fine, but many make a text slow to read, because each stands for a longer phrase.
      Coding agents make them up freely.
    advice: >-
      Keep the familiar ones and the names of things, and write the others out. For example, "Add a per-tenant retry
      policy" could become "Add a retry policy for each tenant".
    examples:
      fires: ["Add a tenant-scoped retry policy."]
      silent: ["Add a retry policy for each tenant."]

  - id: semicolon
    pattern: '(?<=[^\s;]);(?= )'
    cues: ["; "]
    habit: true
    in: [paragraph, item, cell]
    message: 'The semicolon does not say how the parts relate. Use a full stop.'
    rationale: >-
      A semicolon puts two facts side by side without saying how they are related. Coding agents use it to
      pack more into a line.
    advice: >-
      Write two sentences. Join them with "because", "so" or "but" only if that is how they are related. For
      example, "Logs rotate daily; old ones are deleted" could become "Logs rotate daily. Old ones are
      deleted".
    examples:
      fires: ["The job runs nightly; failures page the owner."]
      silent: ["The job runs nightly, and failures page the owner."]

  - id: noun-stack
    structure: noun-stack
    in: [paragraph, item]
    message: '{words} seems to have no verb. Say who does what.'
    such_as: Export job, retry queue, alerts, audit trail
    rationale: >-
      Without a verb, the reader cannot tell who does what, or whether these things exist or are only planned.
    advice: >-
      Add a subject and a verb. For example, "Nightly export job, retry queue, failure alerts, audit trail"
      could become "The work has four parts. They are a job for the nightly export, a queue for retries,
      alerts and an audit trail".
    examples:
      fires: ["Nightly export job, retry queue, failure alerts, audit trail."]
      silent:
        - "We export the data each night, retry on failure, and keep a trail."
        - "Weekly summaries omit failures, hashes, versions, or reviewer names."
        - "Staff omit failures, hashes, versions, dates, or reviewer names."

  - id: bold-label
    structure: bold-label
    expected_in: [form]
    habit: true
    in: [paragraph]
    except_in: [changelog, meeting-notes]
    message: '{words} is a bold label, like a field on a form. Make it part of a sentence.'
    such_as: Goal
    rationale: >-
      Coding agents write a series of labels and colons, and leave out the sentences that would connect the
      facts.
    advice: >-
      Turn the label into part of a sentence. For example, "**Goal:** an app that starts in a second" could
      become "Our goal is an app that starts in a second".
    examples:
      fires: ["**Goal:** halve the start-up time."]
      silent: ["Our **goal** is to halve the start-up time."]

  - id: dash-gloss
    shown: as-step
    pattern: '(?<=\S )—(?= [^—]*+$)'
    cues: [" — "]
    habit: true
    in: [item, cell, heading]
    message: 'The dash adds a note without saying how it relates. Use a verb, or a colon for a definition.'
    rationale: >-
      The dash does not say how the note relates to the words before it. Coding agents do this on line after
      line.
    advice: >-
      Replace the dash with a verb, or with a colon if the note is a definition. For example, "Retry queue —
      failed jobs" could become "The retry queue holds failed jobs".
    examples:
      fires: ["- Retry queue — holds failed jobs"]
      silent: ["- The retry queue holds failed jobs"]

  - id: plus-sign
    pattern: '(?<![\w-])[A-Za-z][a-z-]{2,}+ \+ [A-Za-z][a-z-]{2,}+'
    cues: [" + "]
    unless: ["(ctrl|shift|alt|cmd|command|option|control) + *"]
    habit: true
    message: '{words} uses a plus sign as shorthand. Write "and" or "with".'
    such_as: parser + tests
    rationale: A plus sign for "and" is shorthand for private notes. Coding agents leave it in finished text.
    advice: >-
      Write "and" or "with". For example, "Ship the parser + tests" could become "Ship the parser and its
      tests".
    examples:
      fires: ["Ship the parser + tests this week."]
      silent: ["Press Ctrl + Tab, then add 2 + 2."]

  - id: equals-sign
    pattern: '(?<![\w-])[a-z]{4,}+ [=≠] [a-z]{3,}+(?= [a-z])'
    cues: [" = ", " ≠ "]
    habit: true
    in: [paragraph, item]
    message: '{words} has a sign in place of a verb. Write the verb that you mean.'
    such_as: queries = faster
    rationale: >-
      Between words, an equals sign could mean "is", "causes" or "counts as", so the reader has to guess.
    advice: >-
      Write the verb that you mean. For example, "Fewer queries = faster page loads" could become "Fewer
      queries make pages load faster".
    examples:
      fires: ["Fewer queries = faster page loads."]
      silent: ["Let x = 4."]

  - id: tilde-estimate
    shown: as-step
    pattern: '(?<![\w/~])[~≈]\$?(?!\d{6})\d[\d,.]*+'
    cues: ["~", "≈"]
    habit: true
    message: '{words} uses a symbol that is easy to miss. Write "about".'
    such_as: ~40
    rationale: >-
      Coding agents mark guessed sizes and times in this way. The symbol is easy to miss, so a guess can pass
      for a measurement.
    advice: >-
      Write "about". For example, "The change is ~40 lines" could become "The change is about 40 lines".
    examples:
      fires: ["The change is ~40 lines."]
      silent: ["The change is about 40 lines.", "Thanks to ~1814730 for the gift."]

  - id: status-emoji
    pattern: '[✅❌⚠✓✔✗🟢🟡🔴]'
    cues: ["✅", "❌", "⚠", "✓", "✔", "✗", "🟢", "🟡", "🔴"]
    habit: true
    message: 'A status symbol does not say what was checked or what went wrong. Say it in words.'
    rationale: >-
      Coding agents put a status symbol on line after line. It does not tell the reader what was checked or
      what went wrong.
    advice: >-
      Say in words what the symbol stands for. For example, "✅ Migration" could become "The migration is
      done".
    examples:
      fires: ["✅ Migration complete"]
      silent: ["The migration is complete."]

  - id: middle-dot
    pattern: '(?<=\S )·(?= \S)'
    cues: [" · "]
    habit: true
    in: [paragraph, item, cell]
    message: 'A middle dot (·) makes the line read like a menu. Use commas or a sentence.'
    rationale: >-
      This separator comes from menus and web pages. Models use it in prose, where people seldom type it.
    advice: >-
      Use commas, a sentence or a list. For example, "Draft · due Friday" could become "This draft is due on
      Friday".
    examples:
      fires: ["Draft · two reviewers · due Friday"]
      silent: ["It is a draft, with two reviewers, and is due on Friday."]

  - id: shouted-word
    pattern: |-
      (?x)
      (?:ONLY|NEVER|ALWAYS|BEFORE|AFTER|BOTH|EVERY|SAME|WITHOUT|NOT(?<=(?:is|are|does|[Dd]o)\ NOT))
      (?<=[a-z]\ [A-Z]{3,7}) \b (?!\ [A-Z]{2})
    cues: ["only", "never", "always", "before", "after", "both", "every", "same", "without", " not "]
    habit: true
    in: [paragraph, item, cell]
    message: '{words} is in capitals, which reads as shouting. Use lower case.'
    such_as: NEVER
    rationale: >-
      Prompts for models often stress words in this way, and coding agents copy the style. To a person it
      reads as shouting.
    advice: >-
      Use lower case, with "must" if the point is important. For example, "Run this BEFORE the upgrade" could
      become "You must run this before the upgrade".
    examples:
      fires: ["Run this BEFORE the upgrade.", "Do NOT restart it."]
      silent: ["Clients MUST NOT retry."]

  - id: dash-no
    shown: as-step
    pattern: '— ?(?P<tell>no (?!one\b|matter|more\b|less\b|doubt|longer|wonder|fewer)[\w\ufffc-]+)'
    cues: ["— no ", "—no "]
    message: '{words} tacks on what is absent. Say it in a full sentence.'
    such_as: no setup
    rationale: Coding agents often praise a design by tacking on what it does not have or need.
    advice: >-
      Say it in a full sentence. For example, "It reads the file directly — no server needed" could become "It
      reads the file directly, and does not need a server".
    examples:
      fires: ["It reads the file directly — no server needed."]
      silent: ["He knocked twice — no one came."]

  - id: no-no
    pattern: '(?x)\b[Nn]o\ (?!one\b|no\b)[\w\ufffc-]+(?:\ [\w\ufffc-]+){0,2} [,.]\ [Nn]o\ (?!one\b|no\b)[\w\ufffc-]+'
    cues: [", no ", ". no "]
    habit: true
    in: [paragraph, item, cell]
    message: '{words} lists things that are absent. Say what is there.'
    such_as: no accounts, no tracking
    rationale: Models use "no this, no that" because it sounds decisive, but it does not say what is there.
    advice: >-
      Say it in a full sentence. For example, "No accounts, no tracking" could become "You do not need an
      account, and we do not track you".
    examples:
      fires: ["No accounts, no tracking, just notes."]
      silent: ["No, no, that is the wrong door."]

  - id: no-new
    phrases:
      - "no (new|separate|extra|external|schema|code|behavior|behaviour|other) (*|) (*|) (needed|required|changes|change|dependencies|.)"
    opens: sentence
    message: '{words} is a clipped reassurance. Write a full sentence.'
    such_as: No new dependencies
    rationale: Coding agents end each step with a clipped reassurance, even when nobody expected the cost.
    advice: >-
      Keep it if it is a promise or a requirement, and write a full sentence. For example, "No new
      dependencies" could become "This does not add any dependencies".
    examples:
      fires: ["The flag reuses the old parser. No new dependencies."]
      silent: ["There are no new houses in the village."]

  - id: same-as
    phrases:
      - "same (pattern|shape|approach|rule|logic|idea|reason|reasoning|treatment|contract|class|mechanism|behavior|behaviour|semantics|structure|fix|as)"
    unless: ["same as above"]
    opens: sentence
    in: [paragraph, item, cell]
    message: '{words} points to something else instead of explaining this case.'
    such_as: Same pattern
    rationale: Coding agents assume that the reader has just read whatever they have read.
    advice: >-
      Say it in a full sentence. For example, "Same pattern as the export job" could become "It works in the
      same way as the export job".
    examples:
      fires: ["Same pattern as the export job."]
      silent: ["We follow the same pattern as last year.", "Same as above."]

  - id: dash-see
    pattern: '— (?P<tell>(?:see|same|this is|that is|it is) [\w\ufffc§]+)'
    cues: ["— see ", "— same ", "— this is ", "— that is ", "— it is "]
    message: '{words} starts a new remark after a dash. Give it its own sentence.'
    such_as: see below
    rationale: >-
      Coding agents attach a comment or a cross-reference to a finished sentence instead of starting a new
      one.
    advice: >-
      Replace the dash with a full stop, or with a colon if it follows a label. For example, "The limit is
      fixed — see the appendix" could become "The limit is fixed. See the appendix".
    examples:
      fires: ["The limit is fixed — see the appendix."]
      silent: ["The limit is fixed. See the appendix."]

  - id: semicolon-order
    phrases: ["; (do not|keep|add|use|prefer|avoid|treat|leave|verify|confirm|run|no)"]
    unless:
      - "; no (one|doubt|matter|more|man|sooner|wonder|other|such|longer)"
      - "; no (,|—)"
      - "; do not (you|let|think|be)"
    in: [paragraph, item, cell]
    expected_in: [checkbox]
    message: '{words} tacks a second point on with a semicolon. Use a full stop.'
    such_as: do not
    rationale: Coding agents fit two instructions on one line and give no reason for either.
    advice: >-
      Write two sentences. For example, "The folder is generated; do not edit it" could become "The folder is
      generated. Do not edit it".
    examples:
      fires: ["The folder is generated; do not edit it."]
      silent:
        - "She called; no one answered."
        - "It was a mile; no, it was two."
        - "I am going; do not think ill of me."

  - id: plus-a
    phrases: ["plus (a|an|the|one|two|three|its)"]
    habit: true
    in: [paragraph, item, cell]
    message: '{words} tacks on one more item. Write "and", or start a new sentence.'
    such_as: plus a
    rationale: Coding agents use "plus" to extend a list or a sentence that seemed to have ended.
    advice: >-
      Write "and", or start a new sentence. For example, "It needs a table, plus a job to fill it" could
      become "It needs a table and a job to fill it".
    examples:
      fires: ["It needs a table, plus a job to fill it."]
      silent: ["Five plus four is nine."]

  - id: coined-adjective
    pattern: '[A-Za-z](?<![\w-].)[A-Za-z]*+(*SKIP)-(?:shaped|gated|scoped|backed|keyed|pinned|authored|owned)\b'
    cues: ["-shaped", "-gated", "-scoped", "-backed", "-keyed", "-pinned", "-authored", "-owned"]
    unless:
      - "(u|v|l|t|s|x|heart|egg|pear|star|bell|wedge|cone|dome|oval|diamond|crescent|almond|cup|spiral|rod)-shaped"
      - "(state|government|us|un|western|military|soviet|iran|russian|venture|high)-backed"
      - "(state|government|family|privately|publicly|black|women|woman|pre|worker|veteran|minority|foreign)-owned"
      - "(block|lexically|function|well|tightly)-scoped"
      - "co-(authored|owned)"
      - "feature-gated"
      - "*ly-shaped"
      - "(non|un)-(owned|pinned|scoped|gated)"
    message: '{words} squeezes a phrase into one adjective. Write out what it means.'
    such_as: file-backed
    rationale: Coding agents make up words such as "session-scoped" as they go, and do not explain them.
    advice: >-
      Write out what it means. For example, "Use a file-backed queue" could become "Use a queue that is stored
      in a file".
    examples:
      fires: ["Use a file-backed queue."]
      silent:
        - "They bought a heart-shaped cake."
        - "A state-backed lender bought it."
        - "It is a family-owned bakery."
        - "The variable is block-scoped."
        - "They co-authored the paper."
        - "The syntax is feature-gated."
        - "It takes oddly-shaped parcels."
        - "It returns a non-owned pointer."

  - id: re-verb
    phrases:
      - "re-(derive|derives|derived|deriving|litigate|litigating|verify|verified|verifies|check|checks|checked|validate|validated|measure|measured|resolve|resolves|confirm|confirmed|plan|probe|emit|ask|state)"
    message: '{words} is shorthand. Use the plain verb with "again".'
    such_as: re-verify
    rationale: Coding agents write "re-derive", "re-verify" and "re-check" to save a word.
    advice: >-
      Use the plain verb with "again". For example, "Re-verify the totals" could become "Check the totals
      again".
    examples:
      fires: ["Re-verify the totals after the merge."]
      silent: ["She re-entered the room."]

  - id: hand-verb
    phrases:
      - "hand-(edit|edits|edited|editing|maintained|authored|roll|rolling|built|copied|listed|typed|curated)"
    message: '{words} is clipped shorthand. Use the plain verb with "by hand".'
    such_as: hand-edit
    rationale: >-
      Coding agents often label things as either generated or made by hand, whether or not the reader needs to
      know.
    advice: >-
      Write "by hand", or say who does it. For example, "Do not hand-edit the index" could become "Do not edit
      the index by hand".
    examples:
      fires: ["Do not hand-edit the index."]
      silent: ["She wore a hand-knitted scarf."]

  - id: fail-closed
    phrases: ["fail-(closed|open|loud|soft)", "fail(s|ing|) (closed|open)"]
    message: '{words} is jargon that many readers do not know. Say what happens after an error.'
    such_as: fail closed
    rationale: Coding agents use such terms for any kind of error handling, and many readers do not know them.
    advice: >-
      Say what happens after the error. For example, "An unknown role fails closed" could become "If the role
      is unknown, access is refused".
    examples:
      fires: ["An unknown role fails closed."]
      silent: ["The shop failed and closed."]

  - id: one-line
    phrases:
      - "one-line (change|fix|summary|description|reason|note|comment|edit|pointer|rationale|addition|message|status|purpose|diff|explanation|verdict)"
    message: '{words} gives a length and not the content. Say what the line is.'
    such_as: one-line fix
    rationale: Coding agents call changes and summaries "one-line" to suggest that they take no effort.
    advice: >-
      Say what the line is, or write "short". For example, "It is a one-line fix" could become "It is a short
      fix".
    examples:
      fires: ["It is a one-line fix."]
      silent: ["The poem has one line about the sea."]

  - id: deferred-to
    phrases:
      - "deferred to (a|the|) (phase|follow-up|later|future|next|separate|v1|v2|v3)"
      - "(as|in|for|to) a follow-up (.|,|;|pr|issue|task)"
      - "deferred (:|—)"
    unless: ["deferred to next (week|month|meeting|year)"]
    message: '{words} puts work off. Say who will do it and when, if that is decided.'
    such_as: deferred to a follow-up
    rationale: Coding agents assign whatever they did not do to a later stage, usually with no owner or date.
    advice: >-
      Say that it is not part of this work, and who will do it and when if that is decided. For example,
      "Caching is deferred to a follow-up" could become "We will add caching later".
    examples:
      fires: ["Caching is deferred to a follow-up."]
      silent:
        - "He deferred to his sister."
        - "Out of scope: the mobile app."
        - "The vote was deferred to next week."

  - id: checklist-order
    phrases: ["(confirm|verify) (no|the|all|each|every|both|it|:|with|via|against)"]
    opens: sentence
    in: [paragraph, item]
    expected_in: [field, checkbox, step]
    message: '{words} orders a check. Say how to check, and what the reader should see.'
    such_as: Verify the
    rationale: Coding agents end each stage with a short order to check, often without saying how.
    advice: >-
      Say what the reader should see, and how to check if you know. For example, "Confirm no warnings appear"
      could become "There should be no warnings".
    examples:
      fires: ["Confirm no warnings appear."]
      silent: ["Please ring to confirm the booking."]

  - id: wins
    phrases:
      - "(writer|write|file|flag|value|config|rule|code|entry|match|setting|override|explicit|latest|always) wins (.|,|;|:|over|when|if|on)"
      - "(last|first)-(write|writer|match)-wins"
    unless: ["(he|she|who|house|love) always wins"]
    message: '{words} uses "wins" as shorthand. Say what takes priority over what.'
    such_as: flag wins
    rationale: Coding agents name the winner and leave the reader to work out what it was competing with.
    advice: >-
      Name both things, and say which is used. For example, "If the flag and the file disagree, the flag wins"
      could become "If the flag and the file disagree, the flag is used".
    examples:
      fires: ["If both are set, the flag wins."]
      silent: ["She wins most of her matches.", "The house always wins."]
