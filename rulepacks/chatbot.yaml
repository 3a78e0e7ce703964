# yaml-language-server: $schema=pack.schema.json
format: 1
name: chatbot
version: "1"
description: Things that a chatbot says to its user, left in a document by mistake.
group: manners
measured: 2026-12-25
half_life_months: 36
# Someone who answers a question on a forum says these things too. A document has no one to say them to.
innocent_in: [chat]

rules:
  - id: citation-token
    pattern: |-
      (?x)
      :?contentReference\[oaicite:\d+\] | \[?oaicite:\d+\]? | \boai_citation\b
      | (?:\ue200?cite\ue202?|\b)turn\d+(?:search|view|news|file|fetch)\d+
      | 【\d+(?::\d+)?†[^】]{0,60}】 | \[cite_start\] | \[cite:\ ?\d[\d,\ ]{0,30}\]
    cues: ["oai", "turn", "†", "[cite"]
    weight: 5
    message: '{words} is a citation code copied from a chatbot''s answer. Cite the source.'
    such_as: turn0search3
    rationale: >-
      A chat window shows these codes as links. They turn into plain text when someone copies the answer.
    advice: Find the source, check that it supports the claim, and cite it in place of the code.
    examples:
      fires:
        - "The bridge opened in 1932.:contentReference[oaicite:0]"
        - "Prices rose citeturn0search3 last year."
        - "It is blue [cite: 12]."
      silent: ["The bridge opened in 1932 [3]."]

  - id: knowledge-cutoff
    phrases:
      - "my (knowledge|training) (cutoff|cut-off)"
      - "as of my (last|latest|most recent) (knowledge|training) (update|)"
      - "as of my last update ... i (don't|do not|can't|cannot)"
      - "i (don't|do not) have (access to|) real-time"
    weight: 4.5
    message: '{words} is a chatbot''s warning about old facts. Check them, and cut it.'
    such_as: as of my last knowledge update
    rationale: A model knows nothing that happened after it was trained, and it often tells its user so.
    advice: >-
      Check that the facts still hold, and then delete the warning. If you cannot check, say that they may be
      out of date.
    examples:
      fires: ["As of my last knowledge update, the line was closed."]
      silent: ["To my knowledge, the line is closed."]

  - id: as-an-ai
    phrases:
      - "as an ai (language model|assistant|model|) , i"
      - "as a (large|) language model , i"
      - "i('m| am) (just|only|) an ai (language model|assistant|and|,)"
    weight: 4.5
    message: '{words} says that the writer is an AI. Delete it if a chatbot left it in.'
    such_as: as an AI language model, I
    rationale: >-
      Chatbots say this to their users as a disclaimer. It was probably pasted in along with an answer.
    advice: Delete the disclaimer, and check that the text around it is correct.
    examples:
      fires: ["As an AI language model, I have no opinion."]
      silent: ["She works as an AI researcher."]

  - id: placeholder
    pattern: |-
      (?x)
      (?i)\[ (?: insert\ [a-z][^\[\]]{2,60}
        | (?:your|recipient'?s?|company)\ (?:full\ )?(?:name|title|position|address|email|phone\ number|contact\ information) ) \]
    cues: ["["]
    unless: ["(replace|replacing|change|substitute|swap|fill in|where) ... ["]
    weight: 4
    message: '{words} looks like a blank that was never filled in.'
    such_as: '[Your Name]'
    rationale: Models leave a blank in square brackets for each detail that they were not given.
    advice: Put the real detail in its place, or remove the blank.
    examples:
      fires: ["Yours sincerely, [Your Name]", "We met on [insert date here]."]
      silent: ["See [your account](https://example.com) for details.", "Replace [Your Name] with your own."]

  - id: great-question
    phrases:
      - "(that's a|that is a|what a|this is a|what an|that's an|this is an|) (really|) (great|excellent|fantastic|fascinating|wonderful|thoughtful|insightful) question (!|.|,|—|:)"
    opens: sentence
    weight: 3
    message: '{words} praises a question, as a chatbot does. Start with the answer.'
    such_as: Great question!
    rationale: Chatbots compliment their user first. The reader of a document has not asked anything.
    advice: Delete the compliment, and start with the answer.
    examples:
      fires: ["Great question! The tide turns at six."]
      silent: ["The great question of the age was land."]

  - id: youre-right
    phrases:
      - "you('re| are) absolutely (right|correct)"
      - "you're right (to|that)"
      - "you raise (a|an|some|several) (*|) (point|points|concern|concerns|question)"
    message: '{words} approves of what someone said, as a chatbot does. Cut it.'
    such_as: you're absolutely right
    rationale: Chatbots are trained to agree warmly with their user, often just before they disagree.
    advice: >-
      Delete the approval, and go straight to your point. For example, "You're absolutely right that the fee
      is high" could become "The fee is high".
    examples:
      fires: ["You're absolutely right, and I have fixed it."]
      silent: ["Turn left, and you're right outside the station."]

  - id: hope-this-helps
    phrases: ["i hope (this|that) helps", "hope this helps !"]
    weight: 3
    message: '{words} is the usual sign-off of a chatbot''s answer. Cut it.'
    such_as: I hope this helps
    rationale: >-
      Chatbots often end with this line. People on forums write it too, but it is out of place in a document.
    advice: Delete the sentence.
    examples:
      fires: ["I hope this helps!"]
      silent: ["We hope this harvest is better."]

  - id: offer-more
    phrases:
      - "let me know if you('d| would) like"
      - "would you like me to (elaborate|expand|explain|provide|continue|add|create|draft|write|go|dive|explore|adjust|generate|implement|proceed|revise|make|walk|show|suggest|outline|turn|help)"
      - "if you('d|) (like|want) , i can (also|)"
      - "(do you|) want me to (elaborate|expand|draft|dive|go deeper)"
      - "happy to (elaborate|expand on)"
    weight: 3
    message: '{words} offers to do more, as a chatbot does when it ends. Cut it.'
    such_as: would you like me to expand
    rationale: >-
      The offer was meant for the chatbot's user. Someone who reads the pasted text cannot take it up.
    advice: Delete the whole offer.
    examples:
      fires: ["Let me know if you'd like a shorter version.", "Would you like me to expand on this?"]
      silent: ["Would you like some tea?"]

  - id: certainly
    phrases:
      - "(certainly !|certainly ,|absolutely !|of course !|sure !) (here's|here is|here are|below|let's|i'd be happy|i can help|i'll)"
      - "certainly !"
    opens: block
    in: [paragraph]
    weight: 3
    message: '{words} agrees to a request, as a chatbot does when it starts. Cut it.'
    such_as: Certainly! Here is
    rationale: It replies to a prompt that your reader has never seen.
    advice: Delete the opening line, and begin with the content.
    examples:
      fires: ["Certainly! Here is the letter."]
      silent: ["Certainly the winter was hard."]

  - id: here-is-your
    phrases:
      - "(here's|here is|below is) (a|an|the|your) (*|) (breakdown|structured|concise|comprehensive|revised|rewritten|polished|balanced)"
    opens: sentence
    message: '{words} hands over the text, as a chatbot does. Start with the text.'
    such_as: here's a breakdown
    rationale: The sentence is addressed to whoever asked for the text, and tells other readers nothing.
    advice: Delete the introduction, and begin with the content.
    examples:
      fires: ["Here's a detailed breakdown of the costs."]
      silent: ["Here's a picture of the boat."]

  - id: break-it-down
    phrases:
      - "let's break (this|it|that) down (:|step|into)"
      - "let's break down the (problem|scenario|situation|question)"
      - "let's (work|think) through this"
      - "let me break (this|it) down"
    message: '{words} announces an explanation instead of starting it.'
    such_as: let's break this down
    rationale: Chatbots often say this before they begin to answer.
    advice: Delete the announcement, and start with the first step.
    examples:
      fires: ["Let's break this down step by step."]
      silent: ["Vans often break down on this hill."]

  - id: refusal
    phrases:
      - "i (can't|cannot|won't) (assist with|fulfill|fulfil|comply with) (that|this|your)"
      - "i (can't|cannot) (help with|provide) (that|this) request"
    weight: 4
    message: '{words} refuses a request in a chatbot''s words. Cut it or reword it.'
    such_as: I can't assist with that
    rationale: A chatbot may have declined to write this part, and its refusal was pasted in with the rest.
    advice: Delete the refusal, and check whether some content is missing here.
    examples:
      fires: ["I'm sorry, but I can't assist with that."]
      silent: ["I can't help with the move on Sunday."]

  - id: provided-information
    phrases:
      - "based on the (provided|given) (information|context|text|details|code)"
      - "based on the (information|context|details) (you|) provided"
    message: '{words} refers to material that the reader may not have seen.'
    such_as: based on the information provided
    rationale: Models refer to their prompt in this way, but your reader does not have the prompt.
    advice: >-
      Name the source, or cut the phrase. For example, "Based on the information provided, the claim is valid"
      could become "The claim is valid".
    examples:
      fires: ["Based on the information provided, the claim is valid."]
      silent: ["The film is based on the novel."]

  - id: word-count
    phrases: ["word count : (approximately|about|~|) *"]
    unless: ["word count : (the|a|how)"]
    message: >-
      {words} looks like a note on the text's length that was left in.
    such_as: 'Word count: 998'
    rationale: >-
      Models add a word count to show that they wrote as much as they were asked to. The figure is often
      wrong.
    advice: Delete the note, unless your reader asked for it.
    examples:
      fires: ["(Word count: 998)"]
      silent: ["The word count is too high.", "Word count: the number of words on the page."]

  - id: final-answer
    phrases: ["final answer (:|is)", "the final answer is"]
    opens: block
    message: '{words} is a chatbot''s label for its result. Just give the result.'
    such_as: Final answer
    rationale: Models are trained to mark the end of their reasoning with this label.
    advice: >-
      Remove the label, and state the result in a sentence. For example, "Final answer: twelve" could become
      "We need twelve chairs".
    examples:
      fires: ["Final answer: twelve."]
      silent: ["She gave her final answer on Monday."]

  - id: i-appreciate
    phrases:
      - "i appreciate you (sharing|laying|raising|asking|bringing|pushing)"
      - "i appreciate (the|your) (thoughtful|candor|candour|pushback|honesty|question)"
      - "thank you for sharing (this|that|your)"
    message: '{words} thanks someone, as a chatbot does. Start with your reply.'
    such_as: thank you for sharing this
    rationale: Chatbots acknowledge their user's feelings before they answer.
    advice: >-
      Delete the thanks and start with your reply, unless you are writing to someone whom you want to thank.
    examples:
      fires: ["I appreciate you sharing this with me."]
      silent: ["I appreciate good bread."]

  - id: tracked-link
    structure: tracked-link
    # It shows where one link came from, and people who write their own text look up sources this way too.
    weight: 1.5
    message: 'This link''s address shows that it was copied from a chatbot''s answer. Remove the tracking parameter.'
    rationale: >-
      Some chatbots add their name to the links that they give, as in "?utm_source=chatgpt.com". That shows
      where the link came from. It does not show who wrote the words around it.
    advice: >-
      Check that the page supports what you say. Then delete the part of the address that names the chatbot.
    examples:
      fires:
        - "See [the tide table](https://example.org/tides?utm_source=chatgpt.com)."
        - "See <https://example.org/tides?day=1&utm_source=openai>."
        - "See https://example.org/tides?utm_source=chatgpt.com."
        - "It opened in 1932 ([example.org][1]).\n\n[1]: https://example.org/?utm_source=chatgpt.com"
      silent:
        - "See [the tide table](https://example.org/tides?utm_source=newsletter)."
        - "Remove `?utm_source=chatgpt.com` from each address."
