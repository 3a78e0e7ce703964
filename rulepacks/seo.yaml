# yaml-language-server: $schema=pack.schema.json
format: 1
name: seo
version: "1"
description: Filler that is typical of marketing copy and of pages written for search engines.
group: wording
measured: 2026-12-25
half_life_months: 36
shown: usually

rules:
  - id: fast-paced-world
    phrases:
      - "in (today's|our|this) (increasingly|) (fast-paced|digital|interconnected|ever-changing|hyper-connected|rapidly changing|rapidly evolving|data-driven) (*|) (world|age|era|landscape|environment|society)"
      - "fast-paced world"
    message: '{words} is a cliché about modern life. Cut it.'
    such_as: in today's fast-paced world
    rationale: It could start an article on any subject, so it tells the reader nothing about yours.
    advice: >-
      Delete it. For example, "In today's fast-paced world, lunch is rushed" could become "Lunch is rushed".
    examples:
      fires: ["In today's fast-paced world, lunch matters."]
      silent: ["In today's paper there is a piece on otters."]

  - id: in-an-era
    phrases:
      - "in an (era|age) (of|where|when|defined|marked|dominated)"
      - "in a world (where|that|obsessed|increasingly|dominated|driven|saturated)"
    opens: sentence
    message: '{words} is a sweeping remark about the times. Start with your subject.'
    such_as: In an era of
    rationale: Models often use this opening to make a topic seem urgent.
    advice: >-
      Start with the topic itself. For example, "In an era of cheap flights, trains feel slow" could become
      "Trains feel slow now that flights are cheap".
    examples:
      fires: ["In an era of cheap flights, trains feel slow."]
      silent: ["They lived in an era of sail."]

  - id: ultimate-guide
    phrases: ["(ultimate|definitive|comprehensive) guide"]
    message: '{words} is a stock boast. Say what the guide covers.'
    such_as: ultimate guide
    rationale: The claim is aimed at search engines, and competing pages all make it too.
    advice: >-
      Cut the boast. For example, "The ultimate guide to sourdough" could become "A guide to sourdough".
    examples:
      fires: ["The ultimate guide to sourdough."]
      silent: ["Our guide met us at the gate."]

  - id: unlock
    phrases:
      - "(unlock|unlocks|unlocking|unleash|unleashing) (the|your|its|their) (full|true|) (potential|power|secrets|creativity|benefits)"
      - "unlock(s|ing|) new (possibilities|opportunities|levels)"
      - "harness(ing|) the (full|) (power|potential)"
    message: '{words} is an advertising cliché that promises nothing specific.'
    such_as: unlock the full potential
    rationale: Models use such phrases to suggest a large benefit without naming it.
    advice: >-
      Say it plainly, or cut the sentence. For example, "Unlock the full potential of your oven" could become
      "Get more from your oven".
    examples:
      fires: ["Unlock the full potential of your oven."]
      silent: ["Unlock the back door."]

  - id: elevate
    phrases:
      - "(elevate|elevates|supercharge|supercharges|transform) your"
      - "elevat(e|es|ing) the (*|) experience"
      - "take your ... to the next level"
    unless: ["elevate your (leg|legs|feet|foot|head|arm|heart)", "transform your (code|data|input)"]
    message: '{words} is advertising language. Say what gets better.'
    such_as: elevate your
    rationale: Models use it to promise an improvement without saying what gets better.
    advice: >-
      Write "improve", or name the improvement. For example, "Elevate your morning routine" could become
      "Improve your morning routine".
    examples:
      fires: ["Elevate your morning routine."]
      silent: ["Elevate your leg and apply ice.", "The compiler will transform your code."]

  - id: look-no-further
    phrases: ["look no further", "got you covered"]
    message: '{words} is a sales cliché. Cut it.'
    such_as: look no further
    rationale: It assures the reader that the answer is here instead of giving the answer.
    advice: >-
      Delete it, and say what you offer. For example, "Look no further for a plumber" could become "We are
      plumbers".
    examples:
      fires: ["Need a plumber? Look no further."]
      silent: ["We could see no further than the hedge."]

  - id: stock-conclusion
    phrases:
      - "in conclusion , while"
      - "ultimately , the (choice|decision|best|key|goal|question|answer)"
      - "by following these (steps|tips|guidelines|best practices|strategies)"
      - "(in conclusion|in summary|overall) , ... (offers|presents|underscores|highlights|represents|stands as|remains a)"
    opens: sentence
    message: '{words} starts a stock conclusion. End on something specific.'
    such_as: By following these tips
    rationale: Models often end by weighing both sides again or by promising success, which adds nothing new.
    advice: Delete the conclusion if it only repeats what you have said, and end on your last new point.
    examples:
      fires:
        - "In conclusion, while cats are tidy, dogs are loyal."
        - "By following these tips, you will sleep well."
      silent: ["The talks came to a conclusion while we slept."]

  - id: in-conclusion
    phrases: ["(in conclusion|in summary|to sum up|to summarize|all in all|overall) ,"]
    opens: block
    habit: true
    in: [paragraph]
    message: '{words} announces a summary. Cut it, and keep only what is new.'
    such_as: In conclusion
    rationale: One summary is normal, and schools teach it. Models add a summary to section after section.
    advice: Keep one summary at most, and delete the others.
    examples:
      fires: ["In conclusion, the trip was a success."]
      silent: ["She reached the same conclusion."]

  - id: final-thoughts
    phrases: ["final (thoughts|verdict|takeaway|word)", "the bottom line"]
    in: [heading]
    opens: block
    message: '{words} is a stock heading. Say what the section concludes.'
    such_as: Final thoughts
    rationale: Templates for web articles end with this section even when there is nothing left to say.
    advice: Put your conclusion in the heading, such as "Buy the smaller one", or delete the section.
    examples:
      fires: ["## Final Thoughts"]
      silent: ["## Final exams"]

  - id: must-visit
    phrases: ["must-(visit|try)", "hidden (gem|gems)"]
    message: '{words} is a cliché from reviews. Say what is good about it.'
    such_as: hidden gem
    rationale: Reviews by models praise nearly every place in these words.
    advice: >-
      Say it plainly, with what is good about it if you know. For example, "This cafe is a hidden gem" could
      become "This cafe is good and little known".
    examples:
      fires: ["This cafe is a hidden gem."]
      silent: ["You must visit your aunt."]

  - id: delightful-experience
    phrases:
      - "(delightful|memorable|unforgettable|exceptional|immersive) (dining|culinary|) experience"
      - "culinary (journey|delights|adventure|gem)"
      - "feast for the (senses|eyes)"
    message: '{words} is stock praise that gives no details.'
    such_as: delightful dining experience
    rationale: Models write such phrases in reviews because they have no real visit to describe.
    advice: >-
      Say it plainly, or describe something that really happened. For example, "It was a delightful dining
      experience" could become "I enjoyed the meal".
    examples:
      fires: ["It was a delightful dining experience."]
      silent: ["She has ten years of experience."]

  - id: those-seeking
    phrases:
      - "(for|to) (those|anyone) seeking"
      - "cater(s|ing|) to (a|the|diverse|different|various|all|every)"
    message: '{words} is a marketing phrase. Say plainly who it suits and why.'
    such_as: for those seeking
    rationale: Models use it to recommend a thing without giving a reason.
    advice: >-
      Say plainly who it suits. For example, "It is ideal for those seeking calm" could become "It suits
      people who want calm".
    examples:
      fires: ["It is ideal for those seeking calm."]
      silent: ["Those who seek shall find."]

  - id: game-changer
    phrases:
      - "game-chang(er|ers|ing)"
      - "cutting-edge (technology|technologies|solution|solutions|tools|research|ai)"
      - "unparalleled"
    message: '{words} claims that something is far ahead without making a comparison.'
    such_as: game-changer
    rationale: Models borrow such words from advertising, and readers have learnt to ignore them.
    advice: >-
      Cut the claim, or say what it does better if you know. For example, "Our new mop is a game-changer"
      could become "Our new mop is much better".
    examples:
      fires: ["Our new mop is a game-changer."]
      silent: ["Keep the cutting edge sharp."]

  - id: effortless
    phrases: ["effortless(ly|)", "say goodbye to"]
    unless: ["(to|must|i|we|and) say goodbye to"]
    message: '{words} is advertising language. Say which work is saved.'
    such_as: effortlessly
    rationale: Nearly every product makes this claim, so readers do not believe it.
    advice: >-
      Cut it, or say what the user has to do. For example, "Export your notes effortlessly" could become
      "Export your notes".
    examples:
      fires: ["Say goodbye to tangled cables."]
      silent: ["We went to say goodbye to Gran."]
