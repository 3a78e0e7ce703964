# yaml-language-server: $schema=pack.schema.json
format: 1
name: claude
version: "2"
description: Habits of recent chatbots and coding agents, such as needless contrasts and claims of honesty.
group: wording
measured: 2026-12-25
half_life_months: 18
shown: with-evidence

rules:
  # Contrast

  - id: not-just-but
    shown: usually
    pattern: '\b[Nn]ot just (?:[^\s,.;:!?]+ ){0,3}[^\s,.;:!?]+(?:,? | ?— ?)but\b'
    cues: ["not just "]
    message: '{words} plays down one claim to inflate another. State your claim.'
    such_as: not just a hobby but
    rationale: Models use "not just X but Y" to make a plain statement sound like a discovery.
    advice: >-
      Join the two with "and" if both are true, or give only the one that you mean. For example, "The bot
      reads not just mail but calendars" could become "The bot reads mail and calendars".
    examples:
      fires: ["The garden is not just a hobby but a way of life."]
      silent: ["It is not just to punish them twice."]

  - id: not-merely
    shown: usually
    phrases: ["(is|are) not merely", "not (merely|simply) (a|an|about) ... but", "not mere"]
    message: '{words} plays down one description to inflate another. Give just one.'
    such_as: is not merely
    rationale: >-
      Models often begin by denying a small claim that nobody made, so that their own sounds important.
    advice: >-
      Say what the thing is, and keep both halves if both are true. For example, "The bridge is not merely a
      crossing but a market" could become "The bridge is a crossing and a market".
    examples:
      fires: ["The bridge is not merely a crossing.", "It was not simply a meal but a truce."]
      silent: ["He merely nodded."]

  - id: isnt-its
    shown: usually
    pattern: |-
      (?x)
      (?: (?:\b(?:is|was|are|were)(?:n't|\ not) | \b(?:[Ii]t's|[Tt]hat's|[Tt]hey're)\ not)
            \ (?:just|only|really|about|an?|the|that)\b [^.;:,—!?]{1,60} [.;,—]\ ?
            (?:[Ii]t(?:'s|\ is|\ was) | [Tt]hey(?:'re|\ are|\ were)) (?=\ (?:about|an?|the|that)\b)
        | \b(?:[Ii]t|[Tt]his|[Tt]hat) (?:\ isn't|'s\ not) \ [\w-]+ \ ?[.;,—]\ ? [Ii]t's (?=\ [\w-]+[.,;]) )
    cues: ["n't ", "not "]
    in: [paragraph, item]
    message: '{words} denies one description to reveal another. Just say what is true.'
    such_as: isn't a bug, it's
    rationale: >-
      "It isn't X, it's Y" is one of the best-known habits of models. Usually nobody had claimed X.
    advice: >-
      Say what it is. Keep the denial if it is a warning, or if your reader believes the opposite. For
      example, "This isn't a bug. It's a design choice" could become "We designed it this way".
    examples:
      fires:
        - "This isn't a bug. It's a design choice."
        - "The delay was not about money; it was about pride."
        - "It isn't luck, it's practice."
      silent: ["The shop isn't open. It's Sunday."]

  - id: not-not-but
    pattern: '(?x)\b[Nn]ot\ [^,.;]{2,40} [,.]\ [Nn]ot\ [^,.;]{2,40} [,.—]\ ?(?:[Bb]ut|[Jj]ust)\b'
    cues: [", not ", ". not "]
    in: [paragraph, item]
    message: '{words} rejects two answers first. Start with the real one.'
    such_as: not luck, not talent, but
    rationale: Models list wrong answers first to build suspense.
    advice: >-
      Give the real answer at once. For example, "It was not luck, not talent, but patience" could become "It
      was patience".
    examples:
      fires: ["It was not luck, not talent, but patience.", "Not a wall. Not a fence. Just a line of chalk."]
      silent: ["It was not luck, but patience."]

  - id: not-because
    phrases: ["not because ... but because"]
    message: '{words} gives a wrong reason first. Start with the real one.'
    such_as: not because it was cheap but because
    rationale: Models add the wrong reason for rhythm. Usually the reader had not thought of it.
    advice: >-
      Give the real reason. Keep the other only if your reader would assume it. For example, "We stayed not
      because it was cheap but because it was home" could become "We stayed because it was home".
    examples:
      fires: ["We stayed not because it was cheap but because it was home."]
      silent: ["We left because it rained, but we came back."]

  - id: not-as-but-as
    shown: usually
    pattern: '\bnot (as|with|through|by) [^,.;]{2,40},? but \1\b'
    cues: [" but "]
    in: [paragraph, item]
    message: '{words} rejects one option first. Start with the one that you mean.'
    such_as: not as a hurdle but as
    rationale: Models use this balanced pattern from speeches to make a sentence sound conclusive.
    advice: >-
      Keep only the part after "but". For example, "See the review not as a hurdle but as a help" could become
      "See the review as a help".
    examples:
      fires: ["Treat the review not as a hurdle but as a gift."]
      silent: ["It is not as cold as it was, but it is wet."]

  - id: no-longer-just
    phrases: ["no longer (just|merely|simply)", "less about ... more about", "less about ... than about"]
    message: '{words} plays down something else. State the point directly.'
    such_as: no longer just
    rationale: >-
      Models use "no longer just X" and "less about X, more about Y" to suggest an insight without giving
      details.
    advice: >-
      State the point directly. For example, "The library is no longer just for books, since it lends tools"
      could become "The library now lends tools as well as books".
    examples:
      fires:
        - "The library is no longer just a place for books."
        - "Cooking is less about recipes and more about timing."
      silent: ["The library is no longer open on Mondays."]

  - id: less-like
    shown: usually
    phrases:
      - "less like ... more like"
      - "(is|was|feels|felt|becomes) less (a|an) ... than (a|an)"
      - "(is|was|feels|felt|becomes) less (a|an) ... and more (a|an)"
    message: '{words} gives two comparisons where one would do.'
    such_as: less like a meeting and more like
    rationale: Models offer a first comparison only to replace it with a second.
    advice: >-
      Keep only the second comparison. For example, "It felt less like a meeting and more like a trial" could
      become "It felt like a trial".
    examples:
      fires:
        - "It felt less like a meeting and more like a trial."
        - "The book is less a memoir than a complaint."
      silent: ["The stew needs less salt and more time."]

  - id: lies-not-in
    shown: usually
    phrases: ["(lies|lie) not in"]
    message: '{words} gives a wrong answer first. Start with the right one.'
    such_as: lies not in
    rationale: Models use "lies not in X but in Y" to make a closing sentence sound wise.
    advice: >-
      Give only the right answer. For example, "The value of a map lies not in its beauty but in its accuracy"
      could become "A map is useful if it is accurate".
    examples:
      fires: ["The value of a map lies not in its beauty."]
      silent: ["The farm lies north of the river."]

  - id: trailing-not
    pattern: '(?<=[\w\ufffc)]), (?P<tell>not an? [\w-]+(?: [\w-]+){0,2})(?=[.;:)]| —|$)'
    cues: [", not a"]
    in: [paragraph, item, cell]
    unless: ["(however|though|therefore|of course|then|alas|sadly|unfortunately) , not"]
    expected_in: [requirement]
    message: '{words} denies something that readers may not have assumed. Keep it only as a warning or a limit.'
    such_as: not a rule
    rationale: >-
      Coding agents add "X, not a Y" even to statements that nobody would misread. An occasional one is fine.
    advice: >-
      If the denial is a warning or a limit, keep it, in a sentence of its own. Otherwise cut it. For example,
      "The check is a reminder, not a security boundary" could become "The check is a reminder. Do not rely on
      it for security".
    examples:
      fires: ["The limit is a guideline, not a rule."]
      silent:
        - "He left early, not a moment after the bell had stopped ringing."
        - "It is, however, not a cure."

  - id: trailing-never
    pattern: |-
      (?x)
      (?:,\ |—\ ?|;\ ) (?P<tell>never)
      \ (?!mind|to\b|again|before|once|ever|have\b|had\b|was\b|did\b|\w+ing\b|\w+ed\ (?:with|the|to|his|her|any)\b)
    cues: ["never "]
    in: [paragraph, item, cell]
    unless:
      - "(in particular|however|also|so|therefore|finally|again|remember|no|yes|oh|well) , never"
      - "never (really|quite|even)"
    expected_in: [requirement]
    message: '"Never" tacks a ban onto a statement. Give the ban its own sentence, unless it only repeats the point.'
    rationale: >-
      Coding agents follow an instruction with a ban on its opposite, which usually repeats the same point.
    advice: >-
      If the ban matters, keep it, in a sentence of its own. Cut it only where it repeats the first part. For
      example, "Store the hash, never the password" could become "Store the hash. Do not store the password".
    examples:
      fires: ["Store the hash, never the password."]
      silent:
        - "He sailed in May, never to return."
        - "In particular, never call it twice."
        - "He drifted from job to job, never really settling."

  - id: dash-not
    pattern: '— ?(?P<tell>not (?:an?|the|because|just|as|from|by) [\w\ufffc-]+|not \ufffc)'
    cues: ["— not ", "—not "]
    expected_in: [requirement]
    message: '{words} denies something after a dash. Keep it only as a warning or a limit.'
    such_as: not a promise
    rationale: Models add a dash and a denial to a finished sentence for emphasis.
    advice: >-
      If the denial is a warning or a limit, give it a sentence of its own. Otherwise cut it. For example, "We
      need a date — not a promise" could become "We need a date. A promise will not do".
    examples:
      fires: ["We need a date — not a promise."]
      silent: ["It rained — not that anyone minded."]

  # Reveals and signposts

  - id: heres-the-thing
    phrases:
      - "here('s| is) the (thing|catch|kicker|twist|rub|deal|key|uncomfortable truth|hard part|key insight)"
      - "here's where it gets"
    message: '{words} announces a point instead of making it.'
    such_as: here's the thing
    rationale: Models use it to build suspense. It gives the reader no information.
    advice: >-
      Delete it, and begin with the point. For example, "Here's the thing: nobody reads the manual" could
      become "Nobody reads the manual".
    examples:
      fires: ["Here's the thing: nobody reads the manual."]
      silent: ["Here is the spanner you asked for."]

  - id: colon-reveal
    phrases:
      - "the (result|catch|irony|twist|upshot|takeaway|lesson|kicker|payoff|verdict|fix|tell) (:|?)"
      - "the (answer|truth|reason|lesson|pattern|point|idea|rule) is (simple|clear|this|straightforward|stark) :"
    opens: sentence
    in: [paragraph, item]
    message: '{words} makes the reader wait for the point. State it directly.'
    such_as: The result?
    rationale: >-
      A short lead-in with a colon or a question mark is an advertising device. Models use it in every kind of
      writing.
    advice: >-
      Write one ordinary sentence. For example, "The result? Nobody came" could become "As a result, nobody
      came".
    examples:
      fires: ["The result? Nobody came.", "The answer is simple: we ran out of flour."]
      silent: ["The result was a draw."]

  - id: the-real-question
    phrases:
      - "the real (question|issue|risk|cost|work|test|value|danger|story|lesson|win|fix) (is|isn't|lies|here)"
      - "the (deeper|harder|uncomfortable) (truth|question|problem|issue|point)"
    message: '{words} ranks this point above the others. Just make the point.'
    such_as: the real question is
    rationale: Models use it to sound insightful, by implying that everyone else has missed the point.
    advice: >-
      State the point without ranking it. For example, "The real question is who pays" could become "Who pays
      is still open".
    examples:
      fires: ["The real question is who pays."]
      silent: ["The real painting hangs in Ghent."]

  - id: key-insight
    phrases: ["(key|core|central|crucial|critical) (insight|insights|takeaway|takeaways|realization)"]
    message: '{words} labels an idea as important. State the idea without the label.'
    such_as: key insight
    rationale: Models often praise their own points. Readers prefer to decide for themselves.
    advice: >-
      Give the idea without the label. For example, "The key insight is that the queue is never full" could
      become "The queue is never full".
    examples:
      fires: ["The key insight is that the queue is never full."]
      silent: ["The key is under the mat."]

  - id: why-this-matters
    phrases: ["why (this|it|that) matters", "why these matter"]
    message: '{words} is a stock label. Say what the consequence is.'
    such_as: why this matters
    rationale: Chatbots attach this label to a point, where a person would usually just state the consequence.
    advice: >-
      Cut the label, and start with the consequence that follows it.
    examples:
      fires: ["## Why this matters", "Why it matters: the dam is old."]
      silent: ["Nobody asked why the matter was dropped."]

  - id: this-matters
    shown: usually
    phrases:
      - "(the distinction|the difference|that distinction|this distinction) matters"
      - "(this|that) matters because"
      - "matters more than"
      - "what actually matters"
    message: '{words} only says that something is important. Say what it affects.'
    such_as: this matters because
    rationale: Models often declare that a point matters. The consequence would be more convincing.
    advice: >-
      State the consequence directly. For example, "This matters because a retry can charge the customer
      twice" could become "A retry can charge the customer twice".
    examples:
      fires: ["This matters because the lease ends in June."]
      silent: ["These matters are for the court."]

  - id: bottom-line
    phrases: ["(bottom line|net effect|net result|net|the headline|headline finding) :"]
    opens: sentence
    message: '{words} is a stock label for a summary. Give the summary without it.'
    such_as: Bottom line
    rationale: Chatbots end with a labelled summary even when the answer is only a few lines long.
    advice: >-
      Remove the label. If the summary repeats an earlier point, keep only one of them. For example, "Bottom
      line: buy the smaller one" could become "Buy the smaller one".
    examples:
      fires: ["Bottom line: buy the smaller one."]
      silent: ["The bottom line of the chart is rainfall."]

  - id: counted-preview
    phrases:
      - "(two|three|four) (things|consequences|caveats|details|facts|rules|properties|constraints) (follow|matter|make|stand|worth|:)"
    opens: sentence
    in: [paragraph, item]
    message: '{words} counts the points before making them. Start with the first.'
    such_as: Two things follow
    rationale: Coding agents often open a paragraph by announcing how many points it has.
    advice: Delete the announcement, and start with the first point.
    examples:
      fires: ["Two things follow from this."]
      silent: ["I bought two things at the market."]

  - id: exactly-why
    phrases:
      - "which is (exactly|precisely) (why|what|the|how|where|when)"
      - "(that|this) is (exactly|precisely) (why|the)"
      - "that's (exactly|precisely) (why|the point)"
      - "precisely because"
    unless: ["exactly the same"]
    message: '{words} insists on a connection instead of explaining it.'
    such_as: which is exactly why
    rationale: Models add "exactly" or "precisely" to make a link between two ideas sound proven.
    advice: >-
      Drop the emphasis, and check that the connection holds. For example, "The path is steep, which is
      exactly why we chose it" could become "We chose the path because it is steep".
    examples:
      fires: ["The path is steep, which is exactly why we chose it."]
      silent: ["The plank is exactly two metres long.", "This is exactly the same as before."]

  - id: not-nothing
    phrases:
      - "(that's|that is|it's|it is|which is|this is) not nothing"
      - "(that|this|it|which) isn't nothing"
    message: '{words} is a double negative. Say what the thing is worth.'
    such_as: that's not nothing
    rationale: Models use it to make a small thing sound meaningful without saying what it is worth.
    advice: >-
      Say what it is worth, or delete the remark. For example, "We saved a day, and that's not nothing" could
      become "We saved a day".
    examples:
      fires: ["We saved a day, and that's not nothing."]
      silent: ["There is nothing in the drawer."]

  - id: is-real
    phrases: ["(is|are) real (.|,|:|;|—|but|and)"]
    unless:
      - "(you|they|it|he|she|this|that|i|we|ghosts|god|magic|what|numbers|roots|values|eigenvalues) (is|are) real"
    in: [paragraph, item]
    message: '{words} says that something exists without saying how big it is.'
    such_as: is real
    rationale: Models admit or stress a point by calling it real, often just before a "but".
    advice: >-
      Admit it plainly, and give a figure if you have one. For example, "The cost is real, but we can pay it"
      could become "We can pay the cost".
    examples:
      fires: ["The cost is real, but it falls on someone else."]
      silent: ["I can't believe this is real."]

  # Candour

  - id: announced-directness
    phrases:
      - "(i'll|i will|let me|i want to|i should|i'm going to) be (honest|direct|blunt|straight|upfront|transparent|precise|careful|candid|frank)"
      - "the short (answer|version) (is|:)"
    message: '{words} announces how you will say something instead of saying it.'
    such_as: let me be direct
    rationale: Chatbots often promise to be honest, careful or brief. The promise only delays the point.
    advice: >-
      Delete the announcement. For example, "Let me be direct: the roof will not last" could become "The roof
      will not last".
    examples:
      fires: ["Let me be direct: the roof will not last.", "The short answer is no."]
      silent: ["The flight is direct."]

  - id: honest-answer
    shown: usually
    phrases:
      - "honest (answer|assessment|version|framing|summary|accounting|caveat|caveats|take|read|reading|limit|limits|limitation|limitations|status|position|statement|result|gap|gaps|scope|note|claim|number|about what)"
      - "(stay|stays|keep it|keeps it|keeps us) honest"
      - "(report|reports|reported|stated|recorded|documented|labelled|labeled) honestly"
    message: '{words} implies that the rest is less honest. Just say the thing.'
    such_as: honest answer
    rationale: >-
      Chatbots often call their own summaries and warnings honest, which suggests that the rest might not be.
    advice: >-
      Remove the claim of honesty, and state the fact. For example, "The honest answer is that we do not know"
      could become "We do not know".
    examples:
      fires: ["The honest answer is that we do not know."]
      silent: ["She was an honest woman."]

  - id: genuinely
    phrases: ["genuinely"]
    message: '"Genuinely" adds emphasis but no information.'
    rationale: Recent models add this word to many claims that nobody doubted.
    advice: >-
      Delete it. For example, "This is a genuinely hard problem" could become "This is a hard problem".
    examples:
      fires: ["This is a genuinely hard problem."]
      silent: ["This is a hard problem."]

  - id: genuine
    phrases:
      - "genuine (concern|concerns|gap|gaps|connection|understanding|uncertainty|question|questions|need|risk|risks|value|problem|difference|tension|curiosity|care|warmth|smile|progress|accountability|engagement|trade-off|tradeoff|insight|commitment|dialogue|reform|change|disagreement|failure|bug|issue|attempt|effort|threat|human|desire|choice|alternative|improvement|ambiguity)"
    message: '{words} stresses that something is real. Cut that unless it is in doubt.'
    such_as: genuine concern
    rationale: Models put "genuine" before abstract nouns to add feeling.
    advice: >-
      Delete "genuine", unless you are comparing the thing with a fake. For example, "There is a genuine gap
      in the record" could become "There is a gap in the record".
    examples:
      fires: ["There is a genuine gap in the record."]
      silent: ["The belt is genuine leather."]

  - id: sincerity-words
    phrases:
      - "honestly ,"
      - "to be (clear|honest) (,|:)"
      - "(a|more) thoughtful (approach|design|response|way|analysis|question)"
      - "(be|being|more|very|deeply) intentional"
    message: '{words} claims sincerity or care without adding a fact.'
    such_as: to be clear
    rationale: >-
      Models often use "honestly", "to be clear", "thoughtful" and "intentional". They describe an attitude
      and say nothing about the subject.
    advice: >-
      Delete the words, or say what was done. For example, "To be clear, nobody was hurt" could become "Nobody
      was hurt".
    examples:
      fires:
        - "Honestly, the soup was fine."
        - "We took a thoughtful approach."
        - "To be clear, nobody was hurt."
      silent: ["The water has to be clear before you add the fish."]

  - id: worth-noting
    phrases: ["worth (noting|mentioning)"]
    message: '{words} comments on a point instead of just making it.'
    such_as: worth noting
    rationale: Models use it as filler. Readers already assume that what you include is worth including.
    advice: >-
      Delete the lead-in. For example, "It is worth noting that the shop shuts at five" could become "The shop
      shuts at five".
    examples:
      fires: ["It is worth noting that the shop shuts at five."]
      silent: ["The stamp is worth nothing."]

  - id: worth-naming
    shown: usually
    phrases:
      - "worth (naming|flagging|stating|knowing|recording|examining|surfacing|sitting with|taking seriously|calling out|spelling out|pausing on)"
    message: '{words} says that a point deserves attention instead of just making it.'
    such_as: worth flagging
    rationale: Chatbots use such phrases to raise a point gently.
    advice: >-
      Delete the lead-in, and state the point. For example, "It is worth flagging that the budget is spent"
      could become "The budget is spent".
    examples:
      fires: ["One tension is worth naming here."]
      silent: ["The view is worth the climb."]

  - id: plainly
    phrases: ["(say|says|said|state|states|stated|stating|saying|put) (it|this|that|so|) plainly"]
    message: '{words} comments on how clearly something is said. Just say it.'
    such_as: stated plainly
    rationale: Models often announce that they are speaking plainly. The announcement makes nothing clearer.
    advice: >-
      Delete the announcement, and keep the statement. For example, "Stated plainly, the test proves little"
      could become "The test proves little".
    examples:
      fires: ["Stated plainly, the test proves little."]
      silent: ["The house was plainly furnished."]

  - id: deliberately
    phrases:
      - "deliberately (not|no|does|do|out|left|omitted|excluded|narrow|small|simple|minimal|kept|conservative|absent|deferred|avoids|separate|different|thin)"
      - "(is|are) deliberate (.|:|,|;|—)"
      - ", deliberately (.|:|,)"
    message: '{words} insists that a choice was made on purpose. Give the reason if you know it.'
    such_as: deliberately small
    rationale: >-
      Coding agents defend their choices in advance by calling them deliberate, often without giving the
      reason.
    advice: >-
      Give the reason if you know it. Otherwise just say that it was a choice. For example, "The parser is
      deliberately small" could become "We chose to keep the parser small".
    examples:
      fires: ["The parser is deliberately small.", "The gap is deliberate."]
      silent: ["The fire was started deliberately by a guest."]

  - id: by-construction
    shown: usually
    phrases: ["by construction"]
    unless: ["by construction (work|workers|crews|of|noise|companies|firms)"]
    message: '"By construction" is mathematicians'' jargon. Say what guarantees the result.'
    rationale: >-
      Coding agents use it for things that they expect to be true, often without saying what guarantees them.
    advice: >-
      Say what makes it true, or write "always". For example, "The two lists agree by construction" could
      become "The two lists always agree".
    examples:
      fires: ["The two lists agree by construction."]
      silent: ["The road was blocked by construction work."]

  - id: push-back
    phrases:
      - "(i'd|i would|i want to|let me|i'll|i do|i have to) (gently|also|) push back"
      - "gently push back"
      - "cuts both ways"
    message: '{words} is a stock lead-in to an objection. State the objection.'
    such_as: I'd push back
    rationale: Chatbots use such phrases to soften their disagreement with a user.
    advice: >-
      State the objection itself. For example, "I'd push back on the date" could become "I disagree with the
      date".
    examples:
      fires: ["I'd push back on the second point."]
      silent: ["Push back the sofa to reach the socket."]

  - id: sit-with
    phrases:
      - "(sit|sitting|sat) with (that|this|it|the discomfort|the question|the uncertainty|uncertainty|discomfort) (.|,|for|a|rather|without)"
    message: '{words} is therapy jargon, if it means dwelling on a thought. Use a plain verb.'
    such_as: sit with that
    rationale: Models use it to make a point feel weighty without saying what follows from it.
    advice: >-
      Say what someone should conclude or do, or delete the sentence. If a person is really sitting down,
      leave it.
    examples:
      fires: ["Sit with that for a moment."]
      silent: ["Come and sit with us."]

  - id: musing
    phrases:
      - "i keep (coming back|returning|circling back) to"
      - "what strikes me"
      - "i find myself (drawn|thinking|wondering|returning|wanting|curious)"
    message: '{words} delays the thought with your reaction to it. Give the thought.'
    such_as: I keep coming back to
    rationale: >-
      When models are asked to reflect, they often report what strikes them or what they keep returning to.
    advice: >-
      Give the thought itself. For example, "What strikes me is how empty the room is" could become "The room
      is very empty".
    examples:
      fires: ["I keep coming back to the empty chair."]
      silent: ["I keep bees."]

  - id: something-about
    phrases:
      - "there('s| is) something (almost|deeply|quietly|oddly|strangely|profoundly|genuinely)"
      - "there's something * about"
      - "its own kind of"
    message: '{words} hints at a quality without saying what it is.'
    such_as: there's something comforting about
    rationale: Models use it to sound perceptive while leaving the reader to supply the observation.
    advice: >-
      Name the quality, and its cause if you know it. For example, "There's something comforting about a night
      train" could become "I find night trains comforting".
    examples:
      fires: ["There's something comforting about a night train."]
      silent: ["There's something in my shoe."]

  - id: maybe-thats
    shown: usually
    phrases:
      - "(maybe|perhaps) that's (enough|the point|okay|the real|the lesson|what it means|all any)"
      - "and (maybe|perhaps) that's"
      - "and (somehow ,|for now ,) (that|it) (was|is) enough"
    message: '{words} is a wistful remark that takes the place of a conclusion.'
    such_as: maybe that's enough
    rationale: Recent models often end a story or a reflection with a line like this.
    advice: Delete the sentence, or say what you concluded.
    examples:
      fires: ["We never found out. And maybe that's the point."]
      silent: ["Two spoons should be enough."]

  - id: spaces-between
    shown: usually
    phrases:
      - "in the spaces between"
      - "(space|spaces|silence|pause) between (thoughts|heartbeats|breaths|moments|notes|words)"
    unless:
      - "(no|a|the|extra|of) (space|spaces) between words"
      - "(consecutive|multiple|double|two|single|one) (space|spaces) between words"
    message: '{words} is a poetic image that does not describe anything definite.'
    such_as: in the spaces between
    rationale: Models often use it for a feeling or a moment that they do not go on to describe.
    advice: >-
      Say when or where the thing happens. For example, "Friendship grows in the spaces between errands" could
      become "Friendship grows while we are not busy".
    examples:
      fires: ["Friendship grows in the spaces between errands."]
      silent:
        - "Leave a space between the rows."
        - "Old manuscripts have no spaces between words."
        - "It drops consecutive spaces between words."

  # Pet words

  - id: quietly
    pattern: |-
      (?x)
      \b[Qq]uietly\ (?: (?!said|asked|added|replied|closed|opened|walked|during|and\b)[a-z]+(?:ed|ing|[^su]s)
        | became | become | built | broke | grew | took | fell )\b
    cues: ["quietly"]
    message: '{words} makes an event sound like a secret. Cut "quietly" unless it is a sound.'
    such_as: quietly became
    rationale: >-
      In text by models, things often "quietly" change or grow, as if the writer had noticed what others
      missed.
    advice: >-
      Delete "quietly" unless you mean the sound, or say who failed to notice. For example, "It quietly became
      the default" could become "It became the default without an announcement".
    examples:
      fires: ["The firm has been quietly transforming its fleet.", "It quietly became the default."]
      silent: ["She shut the door quietly."]

  - id: silently
    pattern: |-
      (?x)
      \b[Ss]ilently\ (?!ignor|not\b|away|and\b|as\b|in\b|on\b|at\b|to\b|for\b|with\b|the\b|when\b|if\b|through|into|by\b|across|towards?\b)
      (?!watch|pray|wait|star|curs|thank|nod|cr[yi]|we[ep]p?|walk|recall|wish|hop[ei]|mouth|plead)[a-z]{3,}
    cues: ["silently"]
    except_in: [changelog]
    message: '{words} uses the stock word "silently". Say who is not told, or cut it.'
    such_as: silently drops
    rationale: Coding agents describe a great many faults as happening silently.
    advice: >-
      Say what the user does or does not see. For example, "The importer silently drops the last row" could
      become "The importer drops the last row and shows no error".
    examples:
      fires: ["The importer silently drops the last row.", "The tool silently picked a default."]
      silent:
        - "They walked silently through the wood."
        - "Unknown keys are silently ignored."
        - "## 1.4.0\n\n- The importer silently dropped the last row."
        - "He silently recalled the road."

  - id: silent-failure
    phrases:
      - "silent (failure|failures|fallback|fallbacks|no-op|drop|drops|data loss|drift|skip|skips|truncation|corruption|pass|success|gap|default)"
      - "fail(s|ing|) loud(ly|)"
    except_in: [changelog]
    message: '{words} is jargon. Say whether the problem is reported, and to whom.'
    such_as: silent fallback
    rationale: Coding agents call events silent or loud instead of saying who is told, and how.
    advice: >-
      Say what is reported, or that nothing is. For example, "The job should fail loudly" could become "The
      job should stop and print an error".
    examples:
      fires: ["This avoids a silent fallback.", "The job should fail loudly."]
      silent: ["It was a silent film."]

  - id: a-quiet
    shown: usually
    phrases:
      - "quiet (dignity|confidence|strength|rebellion|power|revolution|act|acts|defiance|resilience|determination|intensity|truth|courage|authority|certainty|grief|joy|beauty|magic|miracle|hum|ache|resolve|understanding|kind|work|radicalism|insistence|reverence|wisdom|persistence)"
    message: '{words} uses "quiet" to sound deep. Cut it, or give a real detail.'
    such_as: quiet dignity
    rationale: >-
      Models are fond of phrases such as "quiet dignity" and "quiet power", which show the reader nothing.
    advice: >-
      Cut the word, or use a plain one. For example, "She ran the ward with quiet authority" could become "She
      ran the ward calmly and firmly".
    examples:
      fires: ["She ran the ward with quiet authority."]
      silent: ["We live on a quiet street."]

  - id: surface-verb
    shown: as-step
    phrases:
      - "surfac(ed|ing) (as|by|via|during|the|a|an|it|them|through|here)"
      - "surfaces (the|a|an|as|it|them|this|errors|these)"
      - "(to|should|must|will|can|would|not|never|then) surface (the|a|an|as|it|them|in|this|any|these|errors|issues|to|what)"
    unless:
      - "(it|he|she|they|submarine|whale|diver|video|rumours|rumors|reports|allegations) (first|later|finally|) surfaced"
    message: '{words} uses "surface" as jargon. Write "show", "report" or "appear".'
    such_as: surface the
    rationale: >-
      Chatbots and coding agents "surface" errors and concerns, where people would show or mention them.
    advice: >-
      Write "show", "report", "find" or "appear". For example, "The page should surface the error" could
      become "The page should show the error".
    examples:
      fires: ["The dashboard should surface the error.", "The audit surfaced a second leak."]
      silent: ["Wipe the surface with a damp cloth.", "The whale surfaced a mile from the boat."]

  - id: earns-its-place
    phrases:
      - "earn(s|ed|ing|) (its|their) (place|keep)"
      - "pull(s|ing|) its weight"
      - "doing real work (here|in)"
    message: '{words} says that something is useful without saying what for.'
    such_as: earns its place
    rationale: Recent models often judge words, files and features as if they were employees.
    advice: >-
      Say what the thing does, or just that it is useful. For example, "The cache earns its place" could
      become "The cache is useful".
    examples:
      fires: ["Each option has to earn its keep."]
      silent: ["She earns her living as a vet."]

  - id: carries
    phrases:
      - "(carries|carrying) (no|its own|only|both|neither|exactly)"
      - "(each|every) * (*|) carries"
      - "(now|already|each|never) carries"
      - "(must|should|now|already|each) carry (a|an|the|no|its|their)"
      - "(row|record|entry|event|response|request|message|field|file|payload|error|result|line|header|report) carries"
    unless:
      - "(he|she|who|that) (now|already|never) carries"
      - "carries (a|an|the) (risk|penalty|sentence|maximum)"
    message: '{words} uses "carry" where "have" or "include" may be plainer.'
    such_as: every event carries
    rationale: Coding agents write that a record "carries" a field, often many times on a page.
    advice: >-
      Write "has", "holds" or "includes", unless something is really being carried. For example, "Every event
      carries a timestamp" could become "Every event has a timestamp".
    examples:
      fires: ["Every event carries a timestamp."]
      silent:
        - "She carries a spare key."
        - "She never carries cash."
        - "Each offence carries a penalty of ten pounds."

  - id: survives
    phrases: ["survives", "(must|should) survive"]
    unless:
      - "(he|she|who|nobody|one|species|patient|manuscript|building|still|little|nothing) survives"
      - "survives (today|to this day|him|her|in part)"
    message: '{words} is dramatic. Say plainly that the thing is kept or still holds.'
    such_as: survives
    rationale: Coding agents write that a setting "survives" a restart, or that a claim "survives" review.
    advice: >-
      Write "is kept" or "is still true", unless you mean staying alive. For example, "The draft survives a
      restart" could become "The draft is kept after a restart".
    examples:
      fires: ["The draft survives a restart."]
      silent: ["Only one survives from that litter.", "The north wall survives to this day."]

  - id: stays
    phrases:
      - "stays (unchanged|as-is|as is|untouched|intact|green|in sync|the|a|an|*ed|thin|pure|simple|small|local|private|exactly|available)"
      - "stay (green|unchanged|untouched|as-is)"
      - "(is|are) untouched"
    unless: ["stays the same", "(he|she|who) stays", "stays (sealed|closed|locked|married|seated|parked)"]
    message: '{words} reports that nothing changes. Keep it only as a promise or a requirement.'
    such_as: stays unchanged
    rationale: Coding agents reassure the reader about everything that their work leaves alone.
    advice: >-
      Keep it if it is a promise or a requirement, and word it as one, with "must" or "will still". Otherwise
      delete it.
    examples:
      fires: ["The public API stays unchanged.", "The old tables are untouched."]
      silent:
        - "She stays with her aunt in summer."
        - "The fare stays the same."
        - "He stays a week each spring."
        - "The jar stays sealed until spring."

  - id: gains
    shown: as-step
    phrases: ["gains (a|an|one|two|three)"]
    unless:
      - "(he|she|who|player|one|team|party|atom) gains"
      - "gains (a|an) (reputation|advantage|electron|following|foothold|seat)"
    message: '{words} says that something is added without saying who adds it.'
    such_as: gains a
    rationale: In coding agents' plans, a file or a type "gains" things as if by itself.
    advice: >-
      Write "has a new", or say who adds it. For example, "The config gains a timeout field" could become "The
      config has a new timeout field".
    examples:
      fires: ["The config gains a timeout field."]
      silent:
        - "The gains were small."
        - "The player gains two points."
        - "The town gains a seat in parliament."

  - id: names-verb
    phrases:
      - "(that|which|it|error|message|and|line|row|entry) names (the|a|an|its|no|what|which|each|it)"
      - "naming (the|what|which) (missing|offending|exact|file|field|key)"
    message: '{words} uses "name" where "mention" or "identify" may be clearer.'
    such_as: the error names the
    rationale: Recent models use this verb for almost any act of pointing something out.
    advice: >-
      Write "says", "lists" or "mentions". For example, "The error names the missing column" could become "The
      error says which column is missing".
    examples:
      fires: ["The error names the missing column."]
      silent: ["Their names are on the door."]

  - id: closes-the-gap
    phrases:
      - "(closes|closed) (the|this|that|these|those|a|both) (*|) (gap|gaps|loop)"
      - "close (this|these|those|both) (gap|gaps)"
      - "(real|remaining|known|biggest|critical|key|coverage) (gap|gaps)"
      - "the gap is"
    unless: ["closed the gap (to|on)", "event loop"]
    message: '{words} describes a problem only as a gap or a loop. Say what is missing.'
    such_as: closes the gap
    rationale: Coding agents find, list and close "gaps". The word does not say what is missing.
    advice: >-
      Say what was missing. For example, "Refunds had no test, and this change closes the gap" could become
      "This change adds the missing test for refunds".
    examples:
      fires: ["This change closes the gap.", "Two known gaps are listed below."]
      silent:
        - "Mind the gap between the train and the platform."
        - "Leeds closed the gap to two points."
        - "The script closes the event loop."

  - id: wired
    phrases:
      - "wir(ed|es|ing) (it|them|this|) (into|through|to|in)"
      - "wire (it|them|this|the|into|through)"
      - "(not|never|already|fully|is|are|now) (yet|) wired"
    unless:
      - "wired (to|into) (the|a) (mains|battery|switch|account|bank)"
      - "hard wired"
      - "(physically|electrically) (not|) wired"
    message: '{words} is jargon, unless you mean real wires. Say what calls or uses what.'
    such_as: wired into
    rationale: Coding agents say "wire" for any step that joins two parts of a program.
    advice: >-
      Say what calls or uses what. For example, "The new check is wired into the build" could become
      "The build runs the new check".
    examples:
      fires: ["The new check is wired into the build."]
      silent:
        - "The fence is made of wire."
        - "The alarm is wired to the mains."
        - "The fee was wired to the bank."
        - "The hook is hard wired into the loader."
        - "The port is physically not wired."

  - id: gated
    phrases:
      - "gat(ed|es|ing) (on|by|behind)"
      - "(hard|quality|merge|release|approval|validation|verification|acceptance|ci|review) (gate|gates)"
    message: '{words} uses "gate" as jargon. Say which condition must be met.'
    such_as: gated on
    rationale: >-
      Coding agents use this one word for tests, approvals, settings and limits, so readers cannot tell which
      is meant.
    advice: >-
      Say what has to happen first. For example, "The release is gated on an audit" could become "We will
      release once the audit has passed".
    examples:
      fires: ["The release is gated on a clean audit."]
      silent: ["They live in a gated estate."]

  - id: source-of-truth
    phrases: ["(single|) source(s|) of truth"]
    message: '{words} is jargon for the master copy. Say which copy to trust.'
    such_as: single source of truth
    rationale: Coding agents give this title to some file in a great many plans.
    advice: >-
      Say which copy to edit, or which to trust when two disagree. For example, "The spreadsheet is the single
      source of truth" could become "If the copies differ, trust the spreadsheet".
    examples:
      fires: ["The spreadsheet is the single source of truth."]
      silent: ["Nobody knows the source of the river."]

  - id: authoritative
    phrases: ["(is|are|as|remains|stays|the|not) authoritative"]
    unless:
      - "authoritative (name|dns|server|servers|nameserver|nameservers|voice|tone|biography|account|edition|history|work)"
    message: '{words} is needlessly formal. Say which source to trust.'
    such_as: is authoritative
    rationale: >-
      Coding agents often declare a file or a value authoritative without saying what that means in practice.
    advice: >-
      Say which source to trust when they differ. For example, "The lock file is authoritative" could become
      "If the lock file says something else, trust the lock file".
    examples:
      fires: ["The lock file is authoritative."]
      silent: ["She wrote the authoritative biography."]

  - id: failure-mode
    phrases: ["failure (mode|modes)"]
    message: '{words} is engineering jargon. Say what goes wrong.'
    such_as: failure mode
    rationale: Chatbots use the term for any kind of mistake, even in essays and friendships.
    advice: >-
      Write "problem" or "mistake", or say what goes wrong. For example, "The usual failure mode is a
      forgotten password" could become "Usually the user has forgotten the password".
    examples:
      fires: ["The usual failure mode is a forgotten password."]
      silent: ["The mode of failure was never found."]

  - id: non-negotiable
    phrases: ["non-negotiable(s|)", "hard (rule|rules|invariant|stop)", "no exceptions ."]
    message: '{words} makes a rule sound strict without explaining it.'
    such_as: non-negotiable
    rationale: >-
      Models stress a rule by forbidding argument, which does not tell the reader why the rule exists.
    advice: >-
      Write "must". For example, "Backups are non-negotiable" could become "You must keep backups".
    examples:
      fires: ["Backups are non-negotiable."]
      silent: ["The price is negotiable."]

  - id: quick-win
    phrases: ["quick (win|wins)", "high(est|er|)-(leverage|signal|roi)", "highest-(value|impact)"]
    message: '{words} is business jargon. Say what it costs and what it gains.'
    such_as: quick win
    rationale: Models rate work as a "quick win" or "high-leverage" without saying what it costs or saves.
    advice: >-
      Say that it is easy, or give the cost and the benefit if you know them. For example, "Caching is a quick
      win" could become "Caching is easy to add, and helps at once".
    examples:
      fires: ["Start with the quick wins.", "This is the highest-leverage change."]
      silent: ["It was a quick game and we won."]

  - id: degrades-gracefully
    phrases:
      - "degrad(e|es|ed|ing) gracefully"
      - "graceful(ly|) (degradation|degrade|degrades|fallback)"
      - "falls back gracefully"
    message: '{words} promises that a failure is handled well, without saying how.'
    such_as: degrades gracefully
    rationale: Coding agents make this promise routinely, and seldom describe what the user will see.
    advice: >-
      Say what still works, as far as you know it. For example, "Without a network the app degrades
      gracefully" could become "Without a network, part of the app still works".
    examples:
      fires: ["Without a network the app degrades gracefully."]
      silent: ["She danced gracefully."]

  - id: mid-task
    phrases:
      - "mid-(run|session|flight|task|stream|turn|conversation|loop|write|execution|call|request|operation|migration|implementation|batch|review|build|phase)"
    message: '{words} is shorthand. Write "during" or "in the middle of".'
    such_as: mid-run
    rationale: >-
      Coding agents make up words such as "mid-run" and "mid-write". People mostly use "mid-" with dates and
      times.
    advice: >-
      Write "during" or "while". For example, "The token can expire mid-run" could become "The token can
      expire during the run".
    examples:
      fires: ["The token can expire mid-run."]
      silent: ["We moved in mid-June."]

  - id: folds-into
    phrases:
      - "fold(s|ed|ing|) (it|them|this|that|) into"
      - "collaps(es|ed) (to|into) (a|one|the) (single|same|)"
      - "rides (on|along|the)"
    unless:
      - "(flour|whites|cream|batter|paper|he|she) (*|) (fold|folds|folded|collapsed|rides)"
      - "fold ... (batter|mixture|dough)"
      - "(of|the|*ed|free|more|two|three) rides"
    message: '{words} may be a metaphor. If so, say what is combined with what.'
    such_as: folds into
    rationale: >-
      Coding agents write that things fold, collapse or ride, and leave the reader to work out what happens.
    advice: >-
      If it is a metaphor, write "merge", "become" or "is sent with". For example, "The second step folds into
      the first" could become "We will merge the two steps".
    examples:
      fires: ["The second step folds into the first."]
      silent:
        - "Fold it into the batter."
        - "She collapsed into a chair."
        - "They will open the rides on Friday."

  # Reports and plans

  - id: verified-claim
    shown: as-step
    phrases:
      - "(verified|confirmed) (against|live|via|empirically|directly|end-to-end|by reading|by running|by grep|in code|in the code|on disk|locally)"
      - ", verified (.|by|on|in)"
    unless: ["(is|are|be|being|gets|get) (not|then|also|always|first|never|) (verified|confirmed)"]
    message: '{words} says that a claim was checked. Say how it was checked.'
    such_as: verified against
    rationale: >-
      Coding agents often label their own statements as verified, which the reader has to take on trust.
    advice: >-
      Say who checked it, and how. For example, "The limit is 200, verified against the source" could become
      "I checked in the source that the limit is 200".
    examples:
      fires: ["The limit is 200, verified against the source."]
      silent: ["Your email address has been verified.", "Tokens are verified against the public key."]

  - id: tests-pass
    shown: as-step
    phrases:
      - "all * (existing|unit|) tests (still|) (pass|passing|green)"
      - "existing tests (still|must|continue to|) pass"
      - "(no|zero) regressions"
      - "(tests|suite|ci) (is|are|stays|stay|) green"
    unless: ["all (the|our|your) tests"]
    message: '{words} is a routine reassurance. Say what was tested, or cut it.'
    such_as: all 42 tests pass
    rationale: >-
      Coding agents sign off their work in this way. In a document, the statement is soon out of date.
    advice: >-
      Delete it, unless your reader needs the result or it is a condition for finishing the work.
    examples:
      fires: ["All 42 tests pass with no regressions."]
      silent: ["Most pupils pass the test.", "Make sure that all your tests pass."]

  - id: byte-identical
    phrases: ["(byte|bit)-(identical|for-byte|for-bit|exact|stable|equal|equivalent)"]
    message: '{words} is jargon. Write "exactly the same", unless the bytes matter.'
    such_as: byte-identical
    rationale: Coding agents use the strongest possible term to show that a change did no harm.
    advice: >-
      Keep it if the bytes matter, as in a requirement. Otherwise write "the same".
    examples:
      fires: ["The output is byte-identical."]
      silent: ["The twins are identical."]

  - id: zero-anything
    phrases:
      - "with zero (new|changes|errors|failures|warnings|dependencies|config|configuration|downtime|code|external|additional|extra|setup|effort|risk|test|tests)"
      - "zero (new|changes|errors|failures|warnings|external|code|runtime|behavior|behaviour|matches|hits|callers|risk|findings|tests)"
    message: '{words} uses "zero" only for emphasis. Write "no".'
    such_as: zero errors
    rationale: Coding agents write "zero" to make an absence sound like a measurement.
    advice: >-
      Write "no" or "without". For example, "We moved the site with zero downtime" could become "We moved the
      site without downtime".
    examples:
      fires: ["We moved the site with zero downtime."]
      silent: ["The list starts with zero or more spaces."]

  - id: exists-but
    phrases:
      - "(exists|exist) but (is|are|isn't|has|have|not|no|never|only|lacks|does|doesn't)"
      - "(does not|doesn't|do not|don't) exist yet"
      - "no ... exists (yet|today)"
    message: '{words} only reports whether something exists. Say what it does or lacks.'
    such_as: exists but is
    rationale: >-
      Coding agents describe a project by listing what exists and what does not, and leave the reader to draw
      the conclusion.
    advice: >-
      Say what the thing does or lacks. For example, "The helper exists but is never called" could become
      "Nothing calls the helper".
    examples:
      fires: ["The helper exists but is never called."]
      silent: ["No one doubts that the island exists."]

  - id: do-not-invent
    phrases: ["(do not|don't|never|must not) (invent|guess|fabricate|hallucinate|improvise)"]
    message: '{words} reads like an order to an AI model. Tell a person what to do.'
    such_as: do not invent
    rationale: >-
      People seldom need to be told not to make things up. The line is typical of text written by and for
      coding agents.
    advice: >-
      Keep the rule, and say what to do. For example, "Do not invent file names" could become "Use only file
      names that you have seen".
    examples:
      fires: ["Do not invent file names."]
      silent: ["They did not invent the wheel."]

  - id: treat-as
    pattern: 'Treat (?:[^\s.;]+ ){1,8}?as\b'
    cues: ["treat "]
    opens: sentence
    message: '{words} tells the reader how to regard something, which may not tell them what to do.'
    such_as: Treat every upload as
    rationale: Models often phrase rules in this way, and leave the reader to work out the action.
    advice: >-
      Give the action if there is one, or say what to assume. For example, "Treat every upload as hostile"
      could become "Assume that any upload could be an attack".
    examples:
      fires: ["Treat every upload as hostile."]
      silent: ["Treat the wood before you paint it."]

  - id: this-keeps
    phrases: ["this (keeps|preserves)", "that keeps"]
    opens: sentence
    message: '{words} praises the choice just described. Give a concrete effect, or cut it.'
    such_as: This keeps
    rationale: Coding agents follow many decisions with a short sentence about the benefit.
    advice: >-
      Join the reason to the decision, or delete it if it is obvious. For example, "We use one table. This
      keeps queries simple" could become "We use one table so that queries are simple".
    examples:
      fires: ["We use one table. This keeps the design simple."]
      silent: ["I hope this keeps until Friday."]

  - id: the-fix-is
    phrases:
      - "the fix is (a|to|not|one|simple|small|straightforward|the|structural)"
      - "the (real|minimal|cleanest) fix"
    except_in: [changelog]
    message: '{words} presents one solution as obvious. Say what to do and why.'
    such_as: the fix is to
    rationale: Coding agents use this phrase to jump from a problem to a solution without giving reasons.
    advice: >-
      Say what to change. For example, "The fix is a second index" could become "Add a second index".
    examples:
      fires: ["The fix is a second index."]
      silent: ["They will fix it tomorrow."]

  - id: executive-summary
    phrases: ["executive summary"]
    in: [heading]
    message: '"Executive summary" is a stock heading from business reports. Write "Summary", or state the main finding.'
    rationale: Coding agents put this heading even on short working notes.
    advice: Remove the heading and open with your main finding, unless your readers expect a formal report.
    examples:
      fires: ["## Executive Summary"]
      silent: ["The executive summary was two pages long."]

  - id: key-heading
    phrases:
      - "key (findings|decisions|design|files|features|benefits|points|principles|changes|concepts|patterns|considerations|differences|components|metrics|observations|technical|implementation|architectural|improvements|rules|constraints|facts|risks|issues|learnings)"
    in: [heading]
    opens: block
    message: '{words} is a stock heading. Say what the section contains.'
    such_as: Key findings
    rationale: Models use headings such as "Key findings" and "Key files" whatever the subject is.
    advice: Delete "Key", or put the main point in the heading, such as "Most delays come from billing".
    examples:
      fires: ["## Key Findings"]
      silent: ["## Key rotation"]

  - id: phase-heading
    pattern: 'Phase \d+\b'
    cues: ["phase "]
    in: [heading]
    opens: block
    habit: true
    message: '{words} only numbers a stage. Name the section for what is done in it.'
    such_as: Phase 2
    rationale: Coding agents divide almost any task into phases, however small it is.
    advice: >-
      Name each section for what it achieves, such as "Store the orders", and merge small steps that happen
      together.
    examples:
      fires: ["## Phase 2: Storage"]
      silent: ["## Phases of the moon"]

  - id: template-heading
    phrases:
      - "success (criteria|metrics)"
      - "risks (and|&) mitigation(s|)"
      - "files (to|changed|modified|touched|created)"
      - "quick reference"
      - "common (pitfalls|mistakes)"
      - "verification (checklist|plan|steps|commands|results)"
      - "testing strategy"
      - "(current state|gap|root cause) analysis"
    in: [heading]
    opens: block
    message: '{words} is a stock heading in agents'' plans. Write a specific one.'
    such_as: Success criteria
    rationale: >-
      The same few sections appear in generated plans whether or not there is anything to put in them.
    advice: >-
      Give it a heading that says what the section holds. Leave it if your template requires this one.
    examples:
      fires: ["## Success Criteria", "## Files to Modify"]
      silent: ["## Installing on Windows"]

  - id: what-this-is-not
    phrases:
      - "what ... (is|does|do|are|did|will) not"
      - "what ... (isn't|doesn't)"
      - "what not to"
      - "what we're not"
    in: [heading]
    unless: ["what ... (i|he|she) (will|did|do) not"]
    message: '{words} heads a list of exclusions. Keep those that readers would expect.'
    such_as: What this does not
    rationale: >-
      Coding agents often add a section that lists what the work is not, including things that nobody
      expected.
    advice: >-
      Keep every limit that a reader could get wrong, and state it next to the claim that it limits.
    examples:
      fires: ["## What this does not do"]
      silent: ["## What this does", "## What came next I will not describe"]

  - id: effort-estimate
    phrases:
      - "estimated (effort|time|complexity|loc|lines|scope|impact|size) :"
      - "(effort|complexity|risk|impact|severity|confidence) : (low|medium|high|small|large|trivial|critical)"
    expected_in: [field]
    message: '{words} gives a rating or an estimate. Say what it is based on.'
    such_as: 'Risk: low'
    rationale: Coding agents attach a rating to every item, usually without saying what it is based on.
    advice: >-
      Keep the estimate, and add what it is based on if you know. For example, "Risk: Low" could become "The
      risk is low".
    examples:
      fires: ["Risk: Low.", "Estimated effort: two days."]
      silent: ["The risk of frost is low."]

  # Punctuation and structure

  - id: dash-aside
    shown: as-step
    pattern: '—[^—.!?]{2,120}—'
    cues: ["—"]
    habit: true
    in: [paragraph, item]
    message: '{words} interrupts the sentence. Cut the aside, or give it its own sentence.'
    such_as: such as it was
    rationale: >-
      Many good writers use a pair of dashes now and then. Models interrupt their sentences in this way much
      more often.
    advice: >-
      Use commas or brackets, or give the aside its own sentence. For example, "The plan — our third — fell
      apart" could become "Our third plan fell apart".
    examples:
      fires: ["The plan — such as it was — fell apart."]
      silent: ["The plan fell apart — again."]

  - id: arrow
    # An arrow in a path through menus is a convention of help pages.
    pattern: |-
      (?x)
      (?: [→⇒⟶↔] | (?<=\ )[-=]>(?=\ ) )
      (?<! (?: \b(?:[Cc]lick|[Ss]elect|[Gg]o\ to)\  | (?:Settings|Preferences)\ ?[-→] ) [^.;]{0,80} )
      (?! \ ?(?:Settings|Preferences)\b )
    cues: ["→", "⇒", "⟶", "↔", "> "]
    habit: true
    in: [paragraph, item, heading]
    message: 'An arrow makes the reader guess the link. Write the word, such as "becomes", "causes" or "then".'
    rationale: >-
      An arrow can mean "becomes", "causes", "then" or "returns", so the reader has to guess. Coding agents
      use arrows to save words.
    advice: >-
      Write the word that you mean. For example, "Cold start → slow first request" could become "A cold start
      makes the first request slow".
    examples:
      fires: ["Cold start → slow first request."]
      silent:
        - "Write `a -> b` for a function."
        - "Go to Account → Keys → New key."
        - "It is under Tools → Settings → Sound."

  - id: table-arrow
    pattern: '[→⇒⟶↔]|(?<= )[-=]>(?= )'
    cues: ["→", "⇒", "⟶", "↔", "> "]
    habit: true
    in: [cell]
    message: 'An arrow in a table cell makes the reader guess the link. Write the word, such as "to" or "then".'
    rationale: >-
      Some shorthand is normal in a table, but arrows in many rows often mean that a column is missing.
    advice: >-
      Split the cell into two columns, such as "Before" and "After", or write the word that the arrow stands
      for.
    examples:
      fires:
        - "| Change |\n| --- |\n| red → green |"
      silent: ["Red → green."]

  - id: bold-lead-ins
    structure: bold-lead-ins
    expected_in: [form]
    habit: true
    except_in: [changelog, meeting-notes]
    message: 'Every item in this list starts in bold, so nothing stands out. Make each label part of its sentence.'
    rationale: >-
      This is the usual layout of a chatbot's answer. It gives a row of labels and leaves out how the points
      connect.
    advice: >-
      Keep the labels on steps, and in a plan, a log or a page for looking things up. In text that is read
      straight through, make every label of the list part of its sentence. For example, "**Speed:** it loads a
      page in a second" could become "It loads a page in a second".
    examples:
      fires:
        - "- **Speed:** it loads a page in a second\n- **Cost:** it is free for small teams\n- **Size:** small"
      silent:
        - "- **Speed:** it is fast\n- It is cheap\n- It is small"

  - id: bold-sentence
    structure: bold-sentence
    habit: true
    in: [paragraph, item]
    message: '{words} is a whole sentence in bold, like a slogan. Remove the bold.'
    such_as: The cache is the problem
    rationale: Coding agents often make each point twice, first as a bold slogan and then in full.
    advice: Remove the bold. If the next sentence says the same thing, keep only one of them.
    examples:
      fires: ["**The cache is the problem.** It holds old prices for a day."]
      silent: ["**Warning.** The surface is hot."]

  - id: list-of-three
    shown: as-step
    structure: list-of-three
    expected_in: [form]
    habit: true
    except_in: [changelog, meeting-notes]
    message: 'This list has exactly three items, as models'' lists often do. Check that none is there as padding.'
    rationale: >-
      One such list means nothing, but models pad or trim many lists to three because that feels complete.
      People's lists vary more.
    advice: >-
      If each item follows from the one before, join them into a paragraph. Keep a list of separate cases, steps or
      things to look up.
    examples:
      fires:
        - "- bread\n- milk\n- tea"
      silent: ["- bread\n- milk\n- tea\n- jam", "Attendees:\n\n- the chair\n- the clerk\n- the treasurer"]

  - id: triad
    pattern: '\b[a-z]{4,}, [a-z]{4,}, and [a-z]{4,}(?=[.;:!?—])'
    cues: [", and "]
    habit: true
    in: [paragraph, item]
    message: '{words} is a list of three, which can be padding. Keep the words that matter.'
    such_as: bright, modern, and welcoming
    rationale: >-
      A list of three sounds complete, so models use one even when they have only one or two things to say.
    advice: >-
      Keep only the words that you need. For example, "The hall is bright, modern, and welcoming." could
      become "The hall is bright."
    examples:
      fires: ["The new hall is bright, modern, and welcoming."]
      silent: ["The new hall is bright and warm."]

  - id: even-bullets
    structure: even-bullets
    expected_in: [form]
    habit: true
    except_in: [changelog, meeting-notes]
    message: 'All the items in this list are nearly the same length. Give the important ones more room.'
    rationale: >-
      Models give every point the same space. In people's lists, some points need more words than others.
    advice: >-
      Shorten the items that have little to say.
    examples:
      fires:
        - "- Check the oil before each long trip\n- Test the lights before it gets dark\n- Fill the tank before you leave town\n- Pack a map in case the phone dies"
      silent:
        - "- Check the oil before each long trip\n- Test the lights\n- Fill the tank\n- Pack a map in case the phone dies on the moor"

  - id: anaphora
    structure: anaphora
    in: [paragraph, item]
    message: '{words} starts three or more short sentences, like a speech. Join them.'
    such_as: It didn't
    rationale: >-
      Repeating an opening is a device from speeches. Models use it to make ordinary facts sound dramatic.
    advice: >-
      Join the sentences into one. For example, "It didn't rain. It didn't snow. It didn't hail." could become
      "It didn't rain, snow or hail."
    examples:
      fires: ["It didn't rain. It didn't snow. It didn't even cloud over."]
      silent: ["It didn't rain. It didn't snow. The sky stayed clear."]

  - id: punch-fragment
    structure: punch-fragment
    habit: true
    in: [paragraph, item]
    message: '{words} is a two-word sentence for effect. Join it to the one before.'
    such_as: No downtime
    rationale: >-
      A very short sentence adds emphasis when it is rare. Models use the effect so often that readers notice
      the rhythm.
    advice: >-
      Join it to the sentence before, or delete it. For example, "We rebuilt the whole index from scratch last
      night. No downtime." could become "We rebuilt the whole index from scratch last night, and the site
      stayed up."
    examples:
      fires: ["We rebuilt the whole index from scratch overnight. No downtime."]
      silent: ["We rebuilt the whole index from scratch overnight. Nobody noticed the change."]

  - id: backtick-emphasis
    structure: backtick-emphasis
    message: '{words} looks like ordinary English formatted as code. Remove the backticks.'
    such_as: '`really`'
    rationale: >-
      Code formatting tells the reader that the text is a name or a command. Coding agents also use it for
      emphasis.
    advice: >-
      Remove the backticks, unless this is text that a program reads or prints. Use italics if you need
      emphasis.
    examples:
      fires: ["This is `really` slow.", "Aim for `the simplest thing` first."]
      silent: ["Run `git status` and read `max_size`."]
