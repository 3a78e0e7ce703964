# yaml-language-server: $schema=pack.schema.json
format: 1
name: gpt
version: "2"
description: The polished, promotional words and phrases that chatbots are known for.
group: wording
measured: 2026-12-25
half_life_months: 24
shown: with-evidence

rules:
  # Words

  - id: delve
    shown: usually
    phrases: ["delv(e|es|ed|ing) (deeper|deep|) (into|)"]
    unless:
      - "delv(e|es|ed|ing) (deeper|deep|) (into|in) * (*|) (pocket|bag|handbag|purse|sack|satchel|backpack|drawer|cave|tunnel|dungeon|soil)(s|)"
      - "delve (is|was|has|debugger)"
    message: '{words} is showy. Use a plain verb such as "examine" or "look at".'
    such_as: delve into
    rationale: >-
      "Delve" was rare in print until chatbots began to use it, and many readers now associate it with them.
    advice: >-
      Use a plain verb such as "examine" or "look at". For example, "We delved into the logs" could become "We
      looked at the logs".
    suggest:
      delve into: look into
      delves into: looks into
      delved into: looked into
      delving into: looking into
    safe_in:
      - "(report|article|paper|essay|study|section|chapter|post|guide|review|analysis|plan|proposal|document) (also|will|) delve(s|) into"
      - "(let's|let us) delve into"
      - "delv(e|es|ed|ing) into (the|this|these|its|their|some|) (details|specifics|topic|topics|question|questions|issue|issues|reasons|causes|history|implications|data|logs|code|how|why|whether)"
    examples:
      fires: ["Let us delve into the logs.", "The report delves deeper."]
      silent: ['She never writes "delve".', "He delved into his coat pocket.", "Delve is a debugger."]

  - id: tapestry
    shown: usually
    phrases: ["(rich|vibrant|intricate|complex|grand) tapestry", "tapestry (of|woven)"]
    message: '{words} is a cliché for something with many parts. Name the parts.'
    such_as: rich tapestry
    rationale: Models call almost any mixture a tapestry, which does not say what is in it.
    advice: >-
      Say it literally, and name the parts if you know them. For example, "The city is a rich tapestry of
      cultures" could become "The city has many cultures".
    examples:
      fires: ["The city is a rich tapestry of cultures."]
      silent: ["A tapestry hung in the hall."]

  - id: testament
    shown: usually
    phrases: ["testament to"]
    unless: ["(will and|last|old|new) testament"]
    message: '"Testament to" is a stock way to turn a fact into praise. State the fact.'
    rationale: Models often end a description by calling the subject a testament to something.
    advice: >-
      Write "shows", or give only the fact. For example, "The bridge is a testament to their skill" could
      become "The bridge shows their skill".
    examples:
      fires: ["The bridge is a testament to their skill."]
      silent:
        - "He read from the Old Testament."
        - "She signed her will and testament to settle it."
        - "He left his last will and testament to a cousin."

  - id: pivotal
    shown: usually
    phrases: ["pivotal"]
    unless:
      - "pivotal (tracker|trial|trials|software|labs|cloud|quantity|quantities|altitude|axis)"
      - "pivotal (was|has|had|said|says|sold|bought|announced|released)"
    message: '"Pivotal" calls something important without saying why.'
    rationale: Models use this word for any moment or role that they want to sound significant.
    advice: >-
      Write "important", or say what changed if you know. For example, "It was a pivotal year for the club"
      could become "It was an important year for the club".
    suggest: {pivotal: important}
    safe_in: ["pivotal (role|moment|year|decision|step|event|factor|question|change)(s|)"]
    examples:
      fires: ["It was a pivotal year for the club."]
      silent: ["The drug failed its pivotal trial.", "Pivotal was sold."]

  - id: robust
    phrases: ["robust"]
    message: '"Robust" is vague praise, unless it is a technical term here. Say what the thing withstands.'
    rationale: >-
      Models use it to mean strong, thorough, tested or large, so the reader cannot tell which is meant.
    advice: >-
      Write "reliable", or say what the thing can cope with if you know. For example, "We need a robust
      process" could become "We need a reliable process".
    examples:
      fires: ["We need a robust process."]
      silent: ["The process survives a power cut."]

  - id: robust-and
    shown: usually
    phrases:
      - "robust (and|,) (scalable|reliable|flexible|secure|efficient|maintainable|comprehensive)"
      - "robust (framework|frameworks|solution|foundation|ecosystem|mechanisms|measures|security|support|platform|features|safeguards|oversight|error handling)"
    message: '{words} is stock praise that fits anything. Give a detail.'
    such_as: robust and scalable
    rationale: Models use such phrases to approve of a design without giving any facts about it.
    advice: >-
      Cut the praise, or make a claim that you can support. For example, "The design is robust and scalable"
      could become "The design is meant to cope with faults and growth".
    examples:
      fires: ["It offers a robust and scalable design."]
      silent: ["The estimate is robust to outliers."]

  - id: seamless
    shown: usually
    phrases: ["seamless(ly|)"]
    unless: ["seamless (tube|tubes|pipe|steel|stockings|garment|texture)"]
    message: '{words} promises that something works smoothly, without saying how.'
    such_as: seamless
    rationale: It is an advertising word, and models use it in ordinary descriptions too.
    advice: >-
      Cut it, or say what the user no longer has to do if you know. For example, "The two apps work together
      seamlessly" could become "The two apps work together".
    examples:
      fires: ["The two apps work together seamlessly."]
      silent: ["The frame is made of seamless steel."]

  - id: leverage
    phrases: ["leverag(e|es|ed|ing)"]
    unless:
      - "(the|more|some|no|financial|excessive|of|little|much|political|as|have|has|had) (leverage|leveraging)"
      - "leveraged (buyout|loan|loans)"
      - "highly leveraged"
      - "leverag(es|ing) (up|debt|its balance sheet)"
    message: '{words} is business jargon when it means "use". If so, write "use".'
    such_as: leverage
    rationale: Models learnt the verb from business writing, and often prefer it to the plain word.
    advice: >-
      Write "use", unless you mean debt or bargaining power. For example, "The app leverages the camera" could
      become "The app uses the camera".
    examples:
      fires: ["The app leverages the camera.", "We are leveraging old data."]
      silent:
        - "The union has little leverage."
        - "It was a leveraged buyout."
        - "The bank is highly leveraged."
        - "The firm is leveraging up."

  - id: by-leveraging
    phrases: ["by (leveraging|harnessing|embracing|fostering|prioritizing|prioritising|cultivating)"]
    message: '{words} is vague about the method. Say what is done.'
    such_as: by leveraging
    rationale: Models often link an abstract action to an abstract reward, especially at the end of an essay.
    advice: >-
      Say who should do what. For example, "By embracing change, teams can thrive" could become "Teams do
      better if they accept change".
    examples:
      fires: ["By embracing change, teams can thrive.", "We cut costs by leveraging old stock."]
      silent: ["By noon we had finished."]

  - id: multifaceted
    shown: usually
    phrases: ["(multifaceted|multi-faceted)", "complex and (nuanced|sensitive|contentious|evolving)"]
    message: '{words} says that a subject is complicated without saying how.'
    such_as: multifaceted
    rationale: Models often remark on a subject's complexity before they say anything about it.
    advice: >-
      Cut it, and go on to the parts themselves. For example, "Housing is a multifaceted issue of land prices
      and planning law" could become "Housing depends on land prices and planning law".
    examples:
      fires: ["Housing is a multifaceted issue."]
      silent: ["The stone has many facets."]

  - id: underscore
    shown: usually
    phrases: ["underscor(e|es|ed|ing) (the|a|its|how|that|their|why)"]
    unless: ["(an|the|leading|trailing|double|single|with|and) underscore(s|)"]
    message: '{words} only says that a fact is significant. Say what follows from it.'
    such_as: underscores the
    rationale: In text by models, event after event "underscores" some need or lesson.
    advice: >-
      Write "shows", or state the conclusion. For example, "The flood underscores the need for drains" could
      become "The flood shows that we need drains".
    examples:
      fires: ["The flood underscores the need for drains."]
      silent: ["Start the name with an underscore.", "With a leading underscore the name is private."]

  - id: foster
    phrases:
      - "foster(s|ing) (a|an|greater|innovation|collaboration|trust|understanding|empathy|creativity|critical|resilience)"
      - "(and|while|in) fostering"
      - "and fosters"
    unless: ["foster(s|ing|) (a|an|) (child|children|dog|dogs|cat|kittens)"]
    message: '{words} uses the vague verb "foster". Say what is done.'
    such_as: fosters trust
    rationale: Models write that things foster trust, growth or innovation without saying how.
    advice: >-
      Write "build" or "encourage". For example, "The scheme fosters trust" could become "The scheme builds
      trust".
    examples:
      fires: ["The scheme fosters trust between neighbours."]
      silent: ["They hope to foster a child.", "She is fostering a child."]

  - id: intricate
    shown: usually
    phrases:
      - "intricate (web|dance|interplay|balance|relationship|relationships|tapestry|network|details|patterns|dynamics|workings|nature)"
      - "the intricate"
      - "interplay (of|between)"
    message: '{words} says that things are complex or connected without saying how.'
    such_as: intricate interplay
    rationale: Models use "intricate" and "interplay" in place of an explanation.
    advice: >-
      Say what affects what. For example, "It explores the interplay between light and mood" could become "It
      asks how light and mood affect each other".
    examples:
      fires: ["It explores the interplay between light and mood."]
      silent: ["The lock is intricate."]

  - id: nuanced
    phrases: ["nuanced"]
    message: '"Nuanced" says that there are fine distinctions without making them.'
    rationale: Models often call for a nuanced view and do not go on to give one.
    advice: >-
      State the distinction, or use a plain word. For example, "We need a more nuanced view" could become "We
      need a less simple view".
    examples:
      fires: ["We need a more nuanced view."]
      silent: ["The actor caught every nuance."]

  - id: meticulous
    shown: usually
    phrases: ["meticulous(ly|)"]
    unless: ["meticulous (is|was|has|had)"]
    message: '{words} is stock praise for careful work. Say what was done.'
    such_as: meticulously
    rationale: In text by models, a great many things are meticulously crafted or planned.
    advice: >-
      Write "careful" or "carefully". For example, "She keeps meticulous notes" could become "She keeps
      careful notes".
    suggest: {meticulously: carefully, meticulous: careful}
    safe_in:
      - "meticulously (*ed|built|kept|made|written|chosen|drawn)"
      - "meticulous (attention|planning|preparation|research|analysis|review|testing|work|notes|records|approach)"
    examples:
      fires: ["The route was meticulously planned.", "She keeps meticulous notes."]
      silent: ["She checked each figure twice.", "Meticulous is a testing service."]

  - id: showcase
    phrases: ["showcas(es|ing)"]
    message: '{words} is an advertising word. Use "show" or "example".'
    such_as: showcases
    rationale: Models use it even in neutral descriptions.
    advice: >-
      Use "show" or a more exact verb. For example, "The menu showcases local cheese" could become "The menu
      has local cheese".
    examples:
      fires: ["The menu showcases local cheese."]
      silent: ["The medals are in a glass showcase."]

  - id: landscape
    phrases:
      - "(evolving|changing|shifting|digital|competitive|modern|complex|economic|geopolitical|technological|regulatory|business|educational|media) landscape"
      - "in the realm of"
    message: '{words} is a vague image. Name the field or the situation.'
    such_as: changing landscape
    rationale: Models call any subject a landscape or a realm, which sounds broad and adds no information.
    advice: >-
      Name the field, or use a plain word. For example, "Firms must adapt to a changing landscape" could
      become "Firms must adapt to change".
    examples:
      fires: ["Firms must adapt to a changing landscape."]
      silent: ["He paints the Welsh landscape."]

  - id: crucial
    phrases:
      - "(is|are|remains) (also|) crucial (for|in)"
      - "it's (crucial|essential) to"
      - "it is crucial to"
      - "(is|are) paramount"
    message: '{words} only declares something important. Say what depends on it.'
    such_as: is crucial for
    rationale: Models call so many things crucial or essential that readers stop believing it.
    advice: >-
      Write "needs" or "depends on". For example, "Sleep is crucial for memory" could become "Memory depends
      on sleep".
    examples:
      fires: ["Sleep is crucial for memory."]
      silent: ["Without sleep, memory suffers."]

  - id: plays-a-role
    phrases:
      - "play(s|ed|ing|) (a|an) (crucial|vital|pivotal|critical|central|essential|significant|instrumental) role"
    message: '{words} says that something is important without saying what it does.'
    such_as: plays a crucial role
    rationale: The phrase fits any subject, so models use it often.
    advice: >-
      Say what the thing does, or what depends on it. For example, "Bees play a vital role in farming" could
      become "Farming depends on bees".
    examples:
      fires: ["Bees play a vital role in farming."]
      silent: ["She played a minor role in the film."]

  - id: profound
    phrases:
      - "profound (impact|implications|sense|shift|effect|effects|consequences|questions|truth|and|way|ways|understanding|connection|transformation|act)"
      - "and profound"
      - "profoundly (human|shaped|impact|impacted)"
    message: '{words} calls something deep or great without describing it.'
    such_as: profound impact
    rationale: Models attach "profound" to effects and feelings that they do not go on to explain.
    advice: >-
      Use a plain verb, and describe the effect if you know it. For example, "The move had a profound impact
      on her" could become "The move changed her a lot".
    examples:
      fires: ["The move had a profound impact on her."]
      silent: ["He has profound hearing loss."]

  - id: vibrant
    phrases: ["(vibrant|bustling)", "nestled (in|among|between|within)"]
    message: '{words} is typical of travel brochures, and gives no real detail.'
    such_as: bustling
    rationale: Models call places vibrant, bustling or nestled when they know nothing specific about them.
    advice: >-
      Use a plain word, or a detail that you have seen. For example, "It is a bustling town" could become "It
      is a busy town".
    examples:
      fires: ["The inn is nestled in a bustling town."]
      silent: ["The inn is behind the fish market."]

  - id: unwavering
    shown: usually
    phrases:
      - "(unwavering|unyielding)"
      - "enduring (legacy|power|appeal|impact|spirit|relevance|strength|testament|symbol)"
      - "indelible mark"
    message: '{words} is a grand cliché for lasting or holding firm. Say it plainly.'
    such_as: unwavering
    rationale: Models often use the language of award speeches.
    advice: >-
      Cut it, or say how long it lasted if you know. For example, "We thank her for her unwavering support"
      could become "We thank her for her support".
    examples:
      fires: ["We thank her for her unwavering support."]
      silent: ["She came to every match for thirty years."]

  - id: beacon
    phrases: ["(beacon|cornerstone|bedrock|hallmark) of"]
    message: '{words} is a stock image. Say what the thing is or does.'
    such_as: cornerstone of
    rationale: Models call things beacons and cornerstones instead of showing why they matter.
    advice: >-
      Say it literally. For example, "The school is a cornerstone of the village" could become "The village
      depends on the school".
    examples:
      fires: ["The school is a beacon of hope."]
      silent: ["They lit the beacon on the hill."]

  - id: stark
    phrases: ["stark (reminder|contrast|reality|realities|illustration|example|choice)"]
    message: '{words} is a cliché that tells the reader to find something striking.'
    such_as: stark reminder
    rationale: Models often add "stark" to make a statement sound serious.
    advice: >-
      Delete "stark", and give the figures if you have them. For example, "There is a stark contrast in pay"
      could become "There is a big difference in pay".
    examples:
      fires: ["The ruin is a stark reminder of the war."]
      silent: ["The room was stark and cold."]

  - id: fabric
    phrases:
      - "(very|social|moral) fabric"
      - "fabric of (our|society|reality|life|the universe|existence|time|daily|human)"
      - "woven into the"
    message: '{words} is a stock image of cloth. Say what is part of what.'
    such_as: woven into the
    rationale: Models use it as a solemn way to say "part of".
    advice: >-
      Say it literally. For example, "Music is part of the fabric of daily life" could become "Music is part
      of daily life".
    examples:
      fires: ["Music is part of the fabric of daily life."]
      silent: ["The fabric of the chair is worn."]

  - id: transformative
    phrases: ["(transformative|groundbreaking)", "revolutioniz(e|es|ing)", "paradigm shift"]
    message: '{words} claims a huge change without saying what it is.'
    such_as: groundbreaking
    rationale: Models describe most new things in the language of a press release.
    advice: >-
      Write "change", and say how if you know. For example, "This tool will revolutionize farming" could
      become "This tool will change farming".
    examples:
      fires: ["This tool will revolutionize farming."]
      silent: ["The tool halves the time it takes to sow a field."]

  - id: enhance
    shown: usually
    phrases:
      - "enhances (the overall|your|their|overall|efficiency|user|performance|security|productivity|maintainability|readability|the user)"
      - "(enhance|enhancing) (the overall|overall|your|efficiency|user|productivity|the user)"
      - "(and|while|thereby) (enhances|enhancing)"
    message: '{words} uses "enhance", which does not say how something gets better.'
    such_as: enhances the overall
    rationale: It is the verb that models use for almost any improvement.
    advice: >-
      Write "improve", or say what becomes faster, cheaper or clearer. For example, "The update enhances
      performance" could become "The update improves performance".
    examples:
      fires: ["The update enhances the overall feel of the editor."]
      silent: ["The update halves the editor's start-up time."]

  - id: comprehensive
    phrases:
      - "comprehensive (test|tests|testing|documentation|error|analysis|understanding|approach|coverage|solution|framework|strategy|review|suite|examples|logging|validation|plan)"
    message: '{words} claims to cover everything without saying what is covered.'
    such_as: comprehensive tests
    rationale: Models, especially coding agents, routinely call their own work comprehensive.
    advice: >-
      Cut it, or say what is covered if you know. For example, "I added comprehensive tests" could become "I
      added tests".
    examples:
      fires: ["I added comprehensive tests."]
      silent: ["She went to a comprehensive school."]

  - id: production-ready
    shown: usually
    phrases: ["(production|enterprise)-(ready|grade)"]
    message: '{words} claims high quality without giving evidence.'
    such_as: production-ready
    rationale: Coding agents often say this of code that nobody has used yet.
    advice: >-
      Say it plainly, and how it was tested if you know. For example, "The service is production-ready" could
      become "The service is ready for real users".
    examples:
      fires: ["The service is now production-ready."]
      silent: ["The play is ready for production."]

  - id: actionable
    phrases:
      - "actionable (insights|steps|error|errors|message|items|findings|next|strategies)"
      - "(clear|specific|concrete) (,|and) actionable"
      - "valuable insights"
    message: '{words} is business jargon. Say what the reader can do.'
    such_as: actionable insights
    rationale: Models promise useful advice in these words, often instead of giving it.
    advice: >-
      Give the advice itself, or use a plain word. For example, "The report offers valuable insights" could
      become "The report is useful".
    examples:
      fires: ["The report offers valuable insights."]
      silent: ["The remark may be actionable in court.", "Every actionable plan has been retired."]

  - id: deeper-understanding
    phrases: ["deeper (understanding|appreciation|connection|connections)"]
    message: '{words} names a benefit too vague for anyone to check.'
    such_as: deeper understanding
    rationale: Models promise this reward for reading, travelling or reflecting on almost anything.
    advice: >-
      Say what someone will know or be able to do. For example, "You will gain a deeper understanding of
      tides" could become "You will learn more about tides".
    examples:
      fires: ["You will gain a deeper understanding of tides."]
      silent: ["The channel is deeper at the bend."]

  - id: aligns-with
    phrases:
      - "aligns (well|perfectly|closely) with"
      - "align(s|ing) with (our|your|their|its|the project's|the company's|the goal|the goals|modern|industry|best|broader|the principles|the principle)"
    message: '{words} is office jargon. Use a plain verb such as "fit" or "match".'
    such_as: aligns with our
    rationale: Models justify a choice by saying that it aligns with goals or values, without saying how.
    advice: >-
      Write "fits" or "matches". For example, "This aligns with our goals" could become "This fits our goals".
    examples:
      fires: ["This aligns with our goals."]
      silent: ["Turn it until the arrow aligns with the dot."]

  - id: navigate
    shown: usually
    phrases:
      - "navigat(e|es|ed|ing) (the|these|this|such|) (complexities|challenges|complex|intricacies|uncertainty|uncertainties|nuances)"
      - "the complexities of"
    message: '{words} mentions difficulties without naming any.'
    such_as: navigate the complexities
    rationale: Models use such phrases to discuss a hard subject without saying anything specific.
    advice: >-
      Use a plain verb. For example, "We help you navigate the complexities of tax" could become "We help you
      with your tax".
    examples:
      fires: ["We help you navigate the complexities of tax."]
      silent: ["They navigate by the stars."]

  - id: embark
    phrases:
      - "embark(s|ed|ing|) on (a|an|this|their|your|his|her|our) (*|) (journey|adventure|quest|exploration)"
    message: '{words} is needlessly grand. Use "start" or "begin".'
    such_as: embark on a journey
    rationale: Models describe ordinary activities as journeys and adventures.
    advice: >-
      Write "start", and name the activity. For example, "She embarked on a journey of learning" could become
      "She started to learn".
    examples:
      fires: ["She embarked on a journey of self-discovery."]
      silent: ["They embarked on the ferry at Hull."]

  # Frames

  - id: participle-comment
    phrases:
      - ", (highlighting|underscoring|emphasizing|emphasising|showcasing|signaling|signalling|demonstrating|reinforcing|solidifying|cementing) (the|a|an|its|their|his|her|how)"
    in: [paragraph, item]
    message: '{words} tacks on what a fact means. Cut the clause, or argue it.'
    such_as: highlighting the
    rationale: >-
      Models often end a sentence with a comma, an "-ing" word and a conclusion that they have not argued for.
    advice: >-
      End the sentence at the comma. If the conclusion matters, give it its own sentence. For example, "Sales
      fell in May, signaling a slowdown" could become "Sales fell in May".
    examples:
      fires: ["Sales fell in May, highlighting the need for change."]
      silent: ["She spent the evening highlighting the verbs."]

  - id: participle-benefit
    phrases:
      - ", (ultimately|thereby|) (fostering|enhancing|promoting)"
      - ", (thereby|) ensuring (a|an|that|the|its|their|consistent|seamless|smooth|efficient|optimal|consistency|compatibility|high|data|better|long-term|reliable)"
    in: [paragraph, item]
    unless: [", promoting to"]
    message: '{words} tacks on a benefit. Cut the clause, or give evidence.'
    such_as: ensuring that
    rationale: >-
      Models often end a sentence with a comma, an "-ing" word and a good result, without saying how it comes
      about.
    advice: >-
      End the sentence at the comma, or state the result with its own subject. For example, "Files are copied
      nightly, ensuring a quick recovery" could become "Files are copied nightly, so you can recover quickly".
    examples:
      fires: ["Files are copied nightly, ensuring a quick recovery."]
      silent:
        - "We are responsible for ensuring that the doors are locked."
        - "For this trait, promoting to the prelude is harmless."

  - id: making-it
    phrases:
      - ", making it (a|an) (*|) (choice|option|fit|tool|solution|destination|spot|must-visit|ideal|excellent|valuable|popular)"
      - ", making it (ideal|suitable|perfect|well-suited)"
    in: [paragraph, item]
    message: '{words} tacks on a sales pitch. Cut the clause, or give evidence.'
    such_as: making it ideal
    rationale: Models often end a description with a flattering conclusion.
    advice: >-
      End the sentence at the comma, or state the result with its own subject. For example, "The tent is
      light, making it ideal for hikers" could become "The tent is light, so it suits hikers".
    examples:
      fires: ["The tent is light, making it ideal for hikers."]
      silent: ["She is making it from scratch."]

  - id: highlights-importance
    phrases:
      - "(highlight|highlights|highlighted|highlighting|emphasizes|emphasized|emphasizing) the (importance|need|significance|urgency)"
      - "cannot be overstated"
    message: '{words} says that something is important instead of making a claim about it.'
    such_as: highlights the importance
    rationale: Models use such phrases to draw a lesson without committing to anything.
    advice: >-
      State the claim. For example, "The case highlights the importance of records" could become "The case
      shows that records matter".
    examples:
      fires: ["The case highlights the importance of records."]
      silent: ["The highlights of the match are on at ten."]

  - id: important-to-note
    phrases:
      - "(it's|it is) (important|crucial|essential) to (recognize|recognise|acknowledge|consider|approach)"
      - "however , (it's|it is) important to (note|remember)"
    message: '{words} is a lead-in that delays the point.'
    such_as: it's important to recognize
    rationale: Chatbots introduce many of their warnings and qualifications by calling them important.
    advice: >-
      Delete the lead-in. For example, "It's important to recognize that prices vary" could become "Prices
      vary".
    examples:
      fires: ["It's important to recognize that prices vary."]
      silent: ["It is important to me."]

  - id: serves-as-reminder
    shown: usually
    phrases:
      - "(serve|serves|served|serving|stands|stand|stood) as a (powerful|poignant|sobering|cautionary|timely|constant|vital|shining|) (reminder|tale|symbol|testament|beacon|catalyst|microcosm)"
    message: '{words} tells the reader what to conclude. State the fact.'
    such_as: serves as a reminder
    rationale: >-
      Models write "serves as" or "stands as" in place of "is", and like to end an account with its lesson.
    advice: >-
      Cut the sentence, or state the lesson as a plain claim. For example, "The wreck serves as a sobering
      reminder that the bay is dangerous" could become "The wreck shows that the bay is dangerous".
    examples:
      fires: ["The wreck serves as a sobering reminder."]
      silent: ["The barn serves as a garage."]

  - id: delicate-balance
    phrases: ["(delicate|careful) balance", "strik(e|es|ing) (a|the right) balance", "double-edged sword"]
    message: '{words} mentions a trade-off without saying how to settle it.'
    such_as: strike a balance
    rationale: Models use such phrases to acknowledge both sides and avoid choosing.
    advice: >-
      Say what you would choose if you have decided, or name the trade-off plainly. For example, "Schools must
      strike a balance between rest and work" could become "Schools must allow time for both rest and work".
    examples:
      fires: ["Schools must strike a balance between rest and work."]
      silent: ["She lost her balance on the ice."]

  - id: critics-argue
    shown: as-step
    phrases: ["(critics|proponents|detractors|skeptics) (argue|contend)", "while some (may|might|) argue"]
    message: '{words} credits an opinion to people who may not be named.'
    such_as: critics argue
    rationale: Models stage debates between unnamed sides in order to seem balanced.
    advice: >-
      Say who holds the opinion if you know. If you do not, leave it, and never make up a source.
    examples:
      fires: ["Critics argue that the tax is unfair."]
      silent: ["The critics liked the second act."]

  - id: raises-questions
    phrases:
      - "rais(e|es|ed|ing) (important|profound|critical|ethical|fundamental|significant) (ethical|) (questions|concerns)"
      - "spark(s|ed|ing) (a|) (widespread|intense|heated|significant|considerable) (debate|discussion|controversy)"
    message: '{words} says that there is something to discuss without saying what.'
    such_as: raises important questions
    rationale: Models often report that questions or debates exist, and then move on.
    advice: >-
      State the question, or cut the sentence. For example, "The ruling raises important questions about who
      owns the data" could become "The ruling leaves it unclear who owns the data".
    examples:
      fires: ["The ruling raises important questions."]
      silent: ["She raised her hand to ask a question."]

  - id: continues-to-evolve
    shown: usually
    phrases: ["continues to evolve", "ever-evolving", "rapidly evolving"]
    message: '{words} says that something is changing without saying how.'
    such_as: continues to evolve
    rationale: Models use it as a safe remark, because it is true of nearly everything.
    advice: >-
      Say what is changing, or delete the phrase. For example, "The field continues to evolve" could become
      "The field is still changing".
    examples:
      fires: ["As the field continues to evolve, so must we."]
      silent: ["Whales evolved from land animals."]

  - id: despite-challenges
    phrases:
      - "despite (these|its|their) (challenges|obstacles|limitations|drawbacks)"
      - "not without (its|their) (challenges|flaws|risks|critics|drawbacks)"
    message: '{words} is a stock way to mention problems without weighing them.'
    such_as: despite these challenges
    rationale: Essays by models routinely admit some problems and then return to optimism.
    advice: >-
      Use a plain link. For example, "Despite these challenges, the town thrives" could become "The town is
      doing well anyway".
    examples:
      fires: ["Despite these challenges, the town thrives."]
      silent: ["Despite the rain, we walked."]

  - id: careful-consideration
    shown: usually
    phrases:
      - "(requires|require|requiring|needs|warrants) careful (consideration|planning|management|attention)"
      - "requires a (multifaceted|nuanced|holistic|balanced|comprehensive|multi-pronged) approach"
    message: '{words} advises care without saying what to do.'
    such_as: requires careful planning
    rationale: Models often write this where the reader expects a recommendation.
    advice: >-
      Say what to consider or do, or cut the sentence. For example, "The move requires careful planning" could
      become "Plan the move well".
    examples:
      fires: ["The move requires careful planning."]
      silent: ["Be careful on the stairs."]

  - id: specific-needs
    shown: usually
    phrases:
      - "your (specific|unique) (needs|requirements|use case|circumstances)"
      - "(on|to) (the|our) specific (needs|requirements)"
    message: '{words} refers to needs or circumstances without saying what they are.'
    such_as: your specific needs
    rationale: Models avoid making a recommendation by handing the decision back to the reader.
    advice: >-
      Say which need leads to which choice if you know. Otherwise cut the phrase. For example, "Pick the plan
      that suits your specific needs" could become "Pick the plan that suits you".
    examples:
      fires: ["Pick the plan that suits your specific needs."]
      silent: ["Pick the larger plan if you have children."]

  - id: sense-of-belonging
    phrases:
      - "sense of (community|belonging|purpose) and"
      - "(foster|fosters|fostering|provide|provides|creates|promote|promotes) a sense of"
    message: '{words} describes a benefit as a vague feeling.'
    such_as: provides a sense of
    rationale: Models credit almost any shared activity with a sense of community, belonging or purpose.
    advice: >-
      Say it with a verb. For example, "The choir provides a sense of belonging" could become "People in the
      choir feel that they belong".
    examples:
      fires: ["The choir provides a sense of belonging."]
      silent: ["He has no sense of direction."]

  - id: better-future
    shown: usually
    phrases:
      - "a more (just|equitable|inclusive|sustainable|resilient|compassionate|harmonious) (and *|, *|) (future|society|world)"
      - "only (by|through) ... can we"
    message: '{words} is a stock uplifting phrase. Say what will change.'
    such_as: a more equitable future
    rationale: Essays by models often end with a call for a better world, whatever their subject.
    advice: Delete the sentence and end on your last specific point, or say which change you want.
    examples:
      fires: ["Together we can build a more equitable future."]
      silent: ["We need a more reliable bus."]

  - id: human-condition
    shown: usually
    phrases: ["the human (experience|spirit)", "what it means to be (human|alive)", "our shared humanity"]
    message: '{words} widens the subject to all humanity. Keep to your subject.'
    such_as: what it means to be human
    rationale: Models turn to this theme when a piece needs a grand ending.
    advice: >-
      Cut the remark, or make it about your own subject. For example, "The novel follows a widower, and asks
      what it means to be human" could become "The novel follows a widower".
    examples:
      fires: ["The novel is about what it means to be human."]
      silent: ["The human hand has 27 bones."]

  - id: at-its-core
    phrases:
      - "at its core ,"
      - "at the heart of (this|the) (issue|debate|problem|matter|crisis|story)"
      - "lies at the heart of"
    message: '{words} is a stock lead-in. Start with the point.'
    such_as: at its core
    rationale: Models use it before a definition or a claim that would be just as clear without it.
    advice: >-
      Delete the phrase, and state the point. For example, "At its core, chess is about space" could become
      "Chess is about space".
    examples:
      fires: ["At its core, chess is about space."]
      silent: ["The reactor has graphite at its core."]

  - id: essay-roadmap
    shown: usually
    phrases:
      - "this essay (explores|examines|argues|delves|aims|will explore|will examine|will delve|will analyze|analyzes|contends)"
    message: '{words} describes the essay instead of making its argument.'
    such_as: this essay explores
    rationale: >-
      Models tend to end an introduction by announcing what will follow, in nearly the same words each time.
    advice: >-
      Cut the sentence, or state your argument in its place. For example, "This essay explores how a pay cut
      caused the strike" could become "A pay cut caused the strike".
    examples:
      fires: ["This essay explores the causes of the strike."]
      silent: ["I wrote this essay on a train."]

  - id: whether-youre
    phrases:
      - "whether you('re| are) (a|an) ... or"
      - "whether you're (looking|seeking|planning|building|just)"
    message: '{words} tries to appeal to every reader. Say who it is for.'
    such_as: whether you're a beginner or
    rationale: Models copy this opening from advertisements, which claim that a product suits everyone.
    advice: >-
      Delete it, or say who the text is for. For example, "Whether you're a beginner or an expert, this will
      help" could become "This will help you at any level".
    examples:
      fires: ["Whether you're a beginner or an expert, this will help."]
      silent: ["Tell me whether you're coming."]

  # Layout

  - id: emoji-heading
    pattern: '^(?![😀-🙏🤔🚧])[\p{Emoji_Presentation}⚙🛠🏗🗂🗺🛡]'
    in: [heading]
    except_in: [changelog, meeting-notes]
    habit: true
    message: 'This heading starts with an emoji, which decorates it as chatbots do. Remove the emoji.'
    rationale: Chatbots often decorate every heading with a picture that only repeats the words.
    advice: Remove the emoji from your headings.
    examples:
      fires: ["## 🚀 Getting started"]
      silent: ["## Getting started", "## 🚧 Unfinished"]

  - id: stock-transition
    phrases: ["(furthermore|moreover|additionally|in addition|consequently|ultimately|notably|importantly) ,"]
    opens: block
    habit: true
    in: [paragraph]
    message: '{words} is a stock link that adds little. Start with the subject.'
    such_as: Furthermore
    rationale: >-
      Models start many paragraphs with such words. Students are taught to use them too, so TELL counts them
      only when they are frequent.
    advice: >-
      Delete it, and start with the new point. For example, "Furthermore, the rent is low" could become "The
      rent is low".
    examples:
      fires: ["Furthermore, the rent is low."]
      silent: ["The rent is low. It is, moreover, fixed."]
