# yaml-language-server: $schema=pack.schema.json
format: 1
name: fiction
version: "2"
description: Stock gestures, feelings and scenery that are common in stories written by models.
group: wording
measured: 2026-12-25
half_life_months: 24
shown: with-evidence

rules:
  - id: barely-a-whisper
    phrases:
      - "voice (was|) barely (above a whisper|more than a whisper|a whisper|audible)"
      - "barely above a whisper"
    message: '{words} is a cliché for speaking softly. Cut it.'
    such_as: barely above a whisper
    rationale: Models use it very often to show that a line of dialogue is emotional.
    advice: >-
      Delete it, and let the spoken words show the feeling. If the volume matters, write "she whispered".
    examples:
      fires: ["Her voice was barely above a whisper."]
      silent: ["She whispered the answer."]

  - id: voice-tag
    phrases:
      - "(his|her|my|their) voice (low|steady|tight|flat|soft|thick|laced|dripping|tinged|calm|firm|a low|a soft|cutting)"
      - ", voice (low|steady|tight|flat|soft|rough)"
    unless: ["(keep|kept|keeping|keeps) (his|her|my|their) voice"]
    message: '{words} is a stock note on a voice. Let the speech show the tone.'
    such_as: his voice low
    rationale: Models add such notes to line after line of dialogue, like stage directions.
    advice: >-
      Delete the note, and let the words show the tone. For example, "He told them to sit, his voice low"
      could become "He told them to sit".
    examples:
      fires: ["He told them to sit, his voice low."]
      silent: ["She kept her voice low because of the baby."]

  - id: flicker-of
    phrases:
      - "a (flicker|glimmer|flash) of (something|hope|doubt|fear|recognition|surprise|amusement|uncertainty|unease|understanding|emotion|concern|defiance)"
      - "a flicker of"
    unless: ["flicker of (the|light|flame|lightning)"]
    message: '{words} is a stock phrase for a brief sign. Show what can be seen.'
    such_as: a flicker of doubt
    rationale: Models give characters faint signs of emotion in place of real reactions.
    advice: >-
      Show what the character does. For example, "A flicker of doubt crossed his face" could become "He read
      the contract again".
    examples:
      fires: ["A flicker of doubt crossed his face."]
      silent: ["The candle began to flicker.", "We saw a flicker of lightning."]

  - id: something-shifted
    phrases:
      - "something (in|inside|between|within) (*|her *|his *|my *|the *) (shifted|loosened|cracked|broke|tightened|settled|softened)"
      - "something (shifted|flickered|loosened|unreadable)"
    message: '{words} hints at a change or a feeling without saying what it is.'
    such_as: something shifted
    rationale: Models use it to mark a turning point that the story has not shown.
    advice: >-
      Say what the character now thinks or wants. For example, "Something in her chest loosened" could become
      "She decided to forgive him".
    examples:
      fires: ["Something in her chest loosened."]
      silent: ["The cargo shifted in the storm."]

  - id: thick-air
    phrases:
      - "air (was|hung|grew|is|felt|) (thick|heavy) with"
      - "(hung|hangs|hanging|hang) (heavy|heavily|) in the air"
    message: '{words} is a cliché for setting a mood. Give a real detail.'
    such_as: the air was thick with
    rationale: Models often create atmosphere by filling the air with smells, words or tension.
    advice: >-
      Give one thing that the character notices. For example, "The air was thick with smoke" could become "She
      could not see the far wall for the smoke".
    examples:
      fires: ["The air was thick with smoke and regret."]
      silent: ["The soup was thick with barley."]

  - id: shake-the-feeling
    phrases: ["shake the (feeling|sense)", "(couldn't|can't) help but (feel|wonder|notice)"]
    message: '{words} is a stock lead-in to a thought. Give the thought.'
    such_as: couldn't shake the feeling
    rationale: Models use it to introduce a feeling without showing what caused it.
    advice: >-
      Give the detail that causes the feeling. For example, "He couldn't shake the feeling that he was
      watched" could become "The same van had been outside all week".
    examples:
      fires: ["He couldn't shake the feeling that he was watched."]
      silent: ["Shake the bottle well."]

  - id: shiver-down-spine
    phrases:
      - "(shiver|shivers|chill|chills) (ran|run|running|crept|) (down|up) (my|his|her|their|your|*'s) spine"
    message: '{words} is a cliché for fear or excitement. Show an action.'
    such_as: a shiver down her spine
    rationale: Models use it often, and readers have seen it too many times to feel anything.
    advice: Delete it, and describe the thing that causes the feeling.
    examples:
      fires: ["The sound sent a shiver down her spine."]
      silent: ["She began to shiver."]

  - id: pounding-heart
    phrases:
      - "heart (pounding|hammering|hammered|racing|thudding)"
      - "against (her|his|my) ribs"
      - "mind (racing|raced|reeling)"
    message: '{words} is a cliché for fear or excitement. Show what they do.'
    such_as: heart hammering
    rationale: Models mention a pounding heart or a racing mind in nearly every tense scene.
    advice: >-
      Say what the character is thinking or fears. For example, "She ran, heart hammering" could become "She
      ran, sure that he had seen her".
    examples:
      fires: ["She ran, heart hammering."]
      silent: ["He has a weak heart."]

  - id: caught-breath
    phrases:
      - "breath (hitched|hitching|catching)"
      - "breath caught in"
      - "breath (*|) (didn't|hadn't) (know|known|realize|realized|realise|realised)"
    message: '{words} is a cliché for surprise or relief. Show an action.'
    such_as: breath hitched
    rationale: Models describe a character's breathing for almost any strong feeling.
    advice: Delete it, or give a reaction that only this character would have.
    examples:
      fires: ["She let out a breath she didn't know she was holding."]
      silent: ["He stopped to catch his breath."]

  - id: tightened-jaw
    phrases:
      - "(jaw|throat|chest) (tightened|tightening|tight)"
      - "jaw (clenched|worked)"
      - "knuckles (white|whitening|whitened)"
    message: '{words} is a stock sign of tension. Show what the character does.'
    such_as: jaw tightened
    rationale: Models rely on jaws, throats and knuckles to show feelings that a character does not express.
    advice: >-
      Have the character say or do something that shows the feeling. For example, "His jaw tightened" could
      become "He tore the letter in half".
    examples:
      fires: ["His jaw tightened."]
      silent: ["She tightened the jaws of the vice."]

  - id: weight-of
    phrases:
      - "the weight of (his|her|their|my|the|its|what|unspoken|everything|a thousand) (*|) (words|decision|decisions|past|world|history|grief|silence|responsibility|choices|gaze|years|moment|secrets|actions|expectations|loss)"
      - "the weight of (it all|unspoken|history|centuries|expectation|responsibility|what|everything)"
    message: '{words} is a cliché for something hard to bear. Show its effect.'
    such_as: the weight of his decision
    rationale: In stories by models, words, years and decisions all weigh on someone.
    advice: >-
      Say what the character fears or regrets. For example, "He felt the weight of his decision" could become
      "If he was wrong, forty people would lose their jobs".
    examples:
      fires: ["He felt the weight of his decision."]
      silent: ["Guess the weight of the cake."]

  - id: unreadable
    phrases: ["(expression|face|eyes|gaze) (was|) unreadable", "unreadable expression"]
    message: '{words} mentions a face but tells the reader nothing about it.'
    such_as: expression unreadable
    rationale: Models use it to make a character seem mysterious.
    advice: >-
      Describe what the face or the character does, or delete the phrase. For example, "She waited, her
      expression unreadable" could become "She waited without looking up".
    examples:
      fires: ["She waited, her expression unreadable."]
      silent: ["His handwriting is unreadable."]

  - id: busy-eyes
    phrases:
      - "eyes (gleaming|glinting|twinkling|scanning|narrowing|widening|locked|never leaving)"
      - "(eyes|expression|gaze) soften(ed|ing)"
    message: '{words} is a stock description of a look. Show an action instead.'
    such_as: eyes gleaming
    rationale: Models add gleaming, narrowing or softening eyes to a great many lines.
    advice: >-
      Delete it, unless another character reacts to the look. For example, "He leaned in, eyes gleaming" could
      become "He leaned in".
    examples:
      fires: ["He leaned in, eyes gleaming."]
      silent: ["He shut his eyes."]

  - id: playing-smile
    phrases:
      - "smile (playing|tugging|tugged|ghosting)"
      - "(didn't|doesn't|never) (quite|) reach(ed|) (her|his|their) eyes"
      - "ghost of a smile"
    message: '{words} is a cliché for a faint or false smile. Say it plainly.'
    such_as: a smile tugging
    rationale: Models often use a half-smile to hint at a hidden feeling.
    advice: >-
      Write "smiled", or show what the character is hiding. For example, "His smile didn't reach his eyes"
      could become "He smiled and checked his watch".
    examples:
      fires: ["His smile didn't reach his eyes."]
      silent: ["She smiled at the baby."]

  - id: tracing-fingers
    phrases: ["fingers (brushing|tracing|traced|hovering|hovered|brushed)"]
    message: '{words} is a stock gesture that fills a pause. Cut it.'
    such_as: fingers traced
    rationale: Models have characters trace or brush things while they think.
    advice: Delete it, or give the character something to do that matters to the scene.
    examples:
      fires: ["Her fingers traced the rim of the cup."]
      silent: ["He burnt his fingers."]

  - id: long-shadows
    phrases:
      - "casting (long|a warm|a golden|eerie|a soft|an eerie|dancing|flickering)"
      - "dust motes"
      - "sun dipped (below|behind|low)"
    message: '{words} is a stock description of light. Find a detail of this place.'
    such_as: casting long shadows
    rationale: Long shadows, golden light and specks of dust appear in a great many scenes by models.
    advice: Replace it with a detail that belongs only to this place.
    examples:
      fires: ["Dust motes hung in the hall."]
      silent: ["They are casting the play on Monday."]

  - id: smelled-of
    phrases:
      - "smell(ed|s) (faintly|) of * (*|) and"
      - "(smell|smelled|scent|tang|smelling|taste|tasted) of ozone"
      - "(metallic|sharp|coppery|acrid) tang"
      - "with the scent of"
    message: '{words} is a stock formula for a smell or a taste. Cut or vary it.'
    such_as: smelled of toner and
    rationale: Models often introduce a place by its smells, usually two at a time. Ozone is a favourite.
    advice: Delete it, unless the smell or taste matters to a character or to the plot.
    examples:
      fires: ["The office smelled of toner and old coffee."]
      silent: ["The milk smelled off."]

  - id: low-hum
    phrases:
      - "(low|soft|steady|faint|gentle|distant|constant) (hum|thrum)"
      - "(hummed|thrummed|humming|thrumming|pulsed|buzzed) with"
    message: '{words} is a stock background effect. Name what causes it, or cut it.'
    such_as: low hum
    rationale: Rooms, cities and machines all hum in stories by models.
    advice: >-
      Name a particular sound. For example, "The station hummed with life" could become "A porter was shouting
      for the Leeds train".
    examples:
      fires: ["The station hummed with life."]
      silent: ["She hummed a hymn."]

  - id: symphony-of
    shown: usually
    phrases: ["(symphony|kaleidoscope|cacophony|mosaic) of", "(delicate|intricate|silent|eternal) dance"]
    unless: ["symphony of (psalms|mozart|beethoven)"]
    message: '{words} is a stock image for many things at once. Name one or two.'
    such_as: a symphony of
    rationale: Models call almost any mixture of sounds, colours or movements a symphony or a dance.
    advice: >-
      Name two of the things. For example, "The market was a symphony of smells" could become "At the market
      you could smell the frying fish over the diesel".
    examples:
      fires: ["The market was a symphony of smells."]
      silent: ["The symphony has four movements.", "It is the last symphony of Mozart."]

  - id: felt-a-surge
    phrases:
      - "(felt|feel|feeling) a (strange|sudden|growing|deep|) (sense|surge|pang|wave|flicker) of"
      - "sense of (unease|wonder|dread|awe)"
      - "washed over (me|him|her|them)"
    message: '{words} is a stock way to report a feeling instead of showing it.'
    such_as: felt a surge of
    rationale: Models tell the reader which emotion a character has, often as a wave or a surge.
    advice: >-
      Show what the feeling makes the character do. For example, "She felt a surge of pride" could become "She
      showed the letter to everyone on the bus".
    examples:
      fires: ["She felt a surge of pride."]
      silent: ["She felt the cloth."]

  - id: mixture-of
    phrases:
      - "a (mixture|mix) of (fear|awe|excitement|relief|curiosity|anger|amusement|concern|pride|hope|dread|sadness|anticipation|confusion|emotions|disbelief|surprise|frustration|gratitude)"
      - "(laced|tinged) with"
    unless: ["laced with (poison|arsenic|rum|brandy|fentanyl)"]
    message: '{words} is a stock blend, usually of feelings. Show the strongest.'
    such_as: a mixture of awe
    rationale: Models name two emotions at once to make a character seem complex.
    advice: >-
      Choose the stronger feeling, and show it. For example, "He watched with a mixture of awe and fear" could
      become "He watched, backing towards the door".
    examples:
      fires: ["He watched with a mixture of awe and fear."]
      silent: ["Fill the pot with a mixture of sand and peat.", "The tea was laced with rum."]

  - id: newfound
    phrases: ["newfound", "renewed (sense|determination|purpose|resolve)"]
    message: '{words} sums up a change in someone without showing it.'
    such_as: newfound
    rationale: >-
      Models use "newfound courage" and "renewed purpose" to report growth that the story has skipped.
    advice: >-
      Show the person doing what they could not do before. For example, "She spoke with newfound confidence"
      could become "For the first time, she interrupted him".
    examples:
      fires: ["She spoke with newfound confidence."]
      silent: ["They sailed to Newfoundland."]

  - id: in-that-moment
    phrases: ["in that moment ,", "for a long moment", "and for a moment ,"]
    message: '{words} is a stock way to make a moment seem significant. Cut it.'
    such_as: in that moment
    rationale: Models often pause a story in this way to signal that something matters.
    advice: >-
      Delete the phrase, and keep the event. For example, "In that moment, he understood" could become "He
      understood".
    examples:
      fires: ["In that moment, he understood."]
      silent: ["Wait a moment, please."]

  - id: time-passes
    phrases:
      - "with each passing (day|moment|year|hour|second|week)"
      - "(days|weeks) (turned|stretched|bled|blurred) into (weeks|months)"
    message: '{words} is a cliché for time passing. Say how long it was.'
    such_as: days turned into weeks
    rationale: Models use it to join two scenes when nothing happens between them.
    advice: >-
      Go to the next event, and say when it happens. For example, "Days turned into weeks" could become "Her
      reply came in March".
    examples:
      fires: ["Days turned into weeks."]
      silent: ["The lane turned into a track."]

  - id: what-lay-ahead
    phrases:
      - "(whatever|challenges that) (lay|lies|lie) ahead"
      - "whatever (came|comes) next"
      - "maybe , just maybe"
      - "ready to face (whatever|the)"
      - "was (only|just) the beginning"
      - "was far from over"
    message: '{words} is a stock hint at what is to come. Be specific, or cut it.'
    such_as: whatever came next
    rationale: Models tend to end a scene with hope or determination, whatever has happened in it.
    advice: Delete the sentence, and end on the last thing that happens.
    examples:
      fires: ["She was ready for whatever came next."]
      silent: ["The village lay two miles ahead."]

  - id: stretching-silence
    shown: usually
    phrases: ["silence (stretched|settled|hung|pressed)", "(hold|held|holding|holds) its breath"]
    message: '{words} is a cliché for a tense pause. Show an action.'
    such_as: the silence stretched
    rationale: Models fill a pause by describing the silence itself.
    advice: >-
      Say what someone does during the pause. For example, "The silence stretched between them" could become
      "He refilled her glass and waited".
    examples:
      fires: ["The silence stretched between them."]
      silent: ["They ate in silence."]

  - id: a-beat
    phrases: ["(a|another) (long|) (beat|pause) ."]
    opens: sentence
    except_in: [screenplay]
    message: '{words} marks a pause as a screenplay would. Show an action, or cut it.'
    such_as: A beat
    rationale: Recent models often put this direction between lines of dialogue in a story.
    advice: >-
      Delete it, or fill the pause with an action. For example, "He looked up. A pause. Then he laughed" could
      become "He looked up, put down his pen and laughed".
    examples:
      fires: ["He looked up. A pause. Then he laughed."]
      silent: ["There was a pause in the music.", "INT. SHED - DAY\n\nHe looks up.\n\nA beat."]

  - id: sound-like
    phrases:
      - ", a sound (like|that)"
      - ", a (silent|constant|stark|grim) (reminder|promise|plea|witness|acknowledgment|accusation)"
    message: '{words} interprets the detail before it. Let the detail stand alone.'
    such_as: a constant reminder
    rationale: >-
      Models often follow a detail with its meaning or a comparison, and leave the reader nothing to work out.
    advice: >-
      End the sentence at the comma. For example, "The scar itched, a constant reminder of the war" could
      become "The scar itched".
    examples:
      fires: ["The scar itched, a constant reminder of the war."]
      silent: ["I set a reminder for noon."]

  - id: the-kind-that
    phrases: [", the kind (that|you|where)", "— the kind (that|of|you)"]
    message: '{words} drifts into a general remark. Describe this one thing.'
    such_as: the kind that
    rationale: Recent models often follow an ordinary noun with a knowing comment about its kind.
    advice: >-
      Describe this particular one. For example, "It was a cold morning, the kind that hurts" could become
      "The morning was so cold that my teeth hurt".
    examples:
      fires: ["It was a cold morning, the kind that gets into your teeth."]
      silent: ["What kind of dog is that?"]

  - id: someone-who
    phrases:
      - "with the (*|) (air|ease|patience|confidence|precision|efficiency|weariness|calm|certainty|care|look|authority|grace) of (someone|a man|a woman) who"
      - "the (look|voice|smile|face|tone|expression) of someone who"
    message: '{words} compares a person to a type. Show what this person does.'
    such_as: the look of someone who
    rationale: Models use this pattern to sum up a character's past in one gesture.
    advice: >-
      Show the action, and give the background separately. For example, "She poured with the patience of
      someone who had raised twins" could become "She poured slowly".
    examples:
      fires: ["She poured with the patience of someone who had raised twins."]
      silent: ["We need someone who can drive."]

  - id: meanwhile-outside
    phrases:
      - "outside , (the|a) (city|world|rain|wind|sky|sun|storm|snow|night|streetlights|light|first|dog|car|bird)"
      - "somewhere (,|in the distance ,|below ,|above ,|far away ,) (a|an)"
    opens: sentence
    message: '{words} is a stock cut to the background. Stay with the scene.'
    such_as: Outside, the rain
    rationale: Models often fill a pause with the weather or a distant sound.
    advice: Delete the sentence, unless the detail affects what happens next.
    examples:
      fires: ["Outside, the rain kept on.", "Somewhere, a door slammed."]
      silent: ["We ate outside, the kitchen being full."]

  - id: something-else-entirely
    phrases: ["something else entirely"]
    message: '"Something else entirely" says that a thing is different without describing it.'
    rationale: Models use it to promise something strange and put off the description.
    advice: >-
      Say what it was. For example, "The noise was something else entirely" could become "The noise was a saw
      cutting through the door".
    examples:
      fires: ["The noise was something else entirely."]
      silent: ["Order something else."]

  - id: etched
    phrases: ["etched (with|into his|into her|on his|on her|across|in his|in her|into my|into their)"]
    unless: ["etched with (acid|a laser)"]
    message: '{words} is a cliché for a face or a memory. Use a plainer verb.'
    such_as: etched with
    rationale: Models often write that worry, grief or a memory is "etched" on someone.
    advice: >-
      Describe what can be seen, unless something is really engraved. For example, "His face was etched with
      worry" could become "He looked as if he had not slept".
    examples:
      fires: ["His face was etched with worry."]
      silent: ["The plate is etched with acid."]

  - id: practiced-ease
    phrases:
      - "practi(c|s)ed (ease|efficiency|precision|grace)"
      - "slow (,|and) deliberate"
      - "almost imperceptibl(e|y)"
    message: '{words} is a stock description of movement. Show the action.'
    such_as: practiced ease
    rationale: Models give the same few manners to all their characters.
    advice: >-
      Name the action, and leave out the manner. For example, "She tied the knot with practiced ease" could
      become "She tied the knot".
    examples:
      fires: ["She tied the knot with practiced ease."]
      silent: ["She practised the knot for a week."]

  - id: could-not-name
    phrases:
      - "(couldn't|can't|could not|cannot) quite (name|place|identify|articulate)"
      - "(didn't|doesn't|don't) have a (name|word) for"
      - "something (older|deeper|ancient) (than|,|and|.)"
    message: '{words} suggests something deep without saying what it is.'
    such_as: couldn't quite name
    rationale: Recent models often make a feeling seem profound by leaving it undescribed.
    advice: >-
      Describe the feeling or the thing. For example, "It left an ache she couldn't quite name" could become
      "It made her miss her father".
    examples:
      fires: ["It left an ache she couldn't quite name."]
      silent: ["She could not name the capital of Peru."]

  - id: unspoken
    phrases:
      - "unspoken (words|understanding|question|questions|tension|truth|truths|agreement|promise|grief|fears|threat)"
      - "(tension|fear|excitement|silence) (was|) palpable"
      - "palpable (tension|sense)"
    message: '{words} announces a mood or a thought. Show it through what people do.'
    such_as: unspoken agreement
    rationale: Models call a feeling "unspoken" or "palpable" instead of letting the reader notice it.
    advice: >-
      Show it in what the characters do. For example, "An unspoken agreement passed between them" could become
      "He nodded, and she put the key in her pocket".
    examples:
      fires: ["An unspoken agreement passed between them."]
      silent: ["He had not spoken all day."]
