"""What each of an editor's notes says. No example adds a fact that its first version lacks."""

from functools import partial

from tell_engine.evidence import Tell

_note = partial(Tell, shown="usually")

TELLS = (
    _note(
        "note.signpost",
        "This sentence announces a point, and does not make it.",
        "The reader has to get past the announcement before learning anything.",
        'Cut it and start with the point. If it also holds a fact, keep that fact. For example, "There is'
        ' one thing to understand here. The disk is full" could become "The disk is full".',
    ),
    _note(
        "note.flourish",
        "This sentence is a slogan or a punch line, and adds no information.",
        "It repeats for effect what the sentences around it have already shown.",
        "Cut it. If it makes a claim that the text makes nowhere else, say that claim plainly. For "
        'example, "Every test now runs in a minute. Nothing will ever be the same" could become "Every '
        'test now runs in a minute".',
    ),
    _note(
        "note.contrast",
        "This sentence first knocks down an idea that nobody put forward.",
        "The reader has to picture the wrong idea first, and then discard it.",
        "State the point alone. Keep the denial if it is a warning or a limit, or if readers would really"
        ' assume the opposite. For example, "The delay is not about code; it is about review" could '
        'become "The delay comes from review".',
    ),
    _note(
        "note.puffery",
        "This sentence praises its subject in words that nobody could check.",
        "General praise would fit any subject, so it tells the reader nothing about this one.",
        "Keep what the thing does, and cut the praise. Add a figure or an example only if you have a real"
        ' one. For example, "Our robust importer seamlessly handles CSV files" could become "The importer'
        ' reads CSV files".',
    ),
    _note(
        "note.restates",
        "This sentence says again what the text has already said.",
        "The reader has to compare the two to find out that nothing is new.",
        'Cut it, and move any new detail to where the point is first made. For example, "Reads now come '
        'from the cache, which is faster. So reading is quicker now" needs only its first sentence.',
    ),
    _note(
        "note.compressed",
        "This sentence leaves out the words that show how its parts fit together.",
        "Without verbs, articles and linking words, the reader has to guess who does what.",
        'Write it as a full sentence, with a subject and a verb. For example, "Invoice approval '
        'pre-payment; no exceptions" could become "We approve each invoice before we pay it. There are no'
        ' exceptions".',
    ),
    _note(
        "note.figurative",
        "This sentence uses a metaphor or a buzzword where plain words would be clearer.",
        "The reader has to translate the image, and may arrive at something that you did not mean.",
        "Say what literally happens. Keep a term that your readers use themselves. For example, "
        '"Volunteers are the beating heart of the library" could become "The library depends on '
        'volunteers".',
    ),
    _note(
        "note.overloaded",
        "This sentence holds too many items or clauses to follow in one reading.",
        "The reader has lost the start of it before reaching the end.",
        "Split it into sentences that each make one point, and keep every item that the reader needs. For"
        ' example, "The job, which runs nightly and skips locked rows, copies each table; failures page '
        'the owner" could become "The job copies each table every night. It skips locked rows. If it '
        'fails, the owner is paged".',
    ),
    _note(
        "note.padding",
        "Much of this sentence is hedges or filler.",
        "The point is hard to find among words that add nothing to it.",
        "Cut the words that can go without changing the meaning. Keep one hedge if you really are unsure."
        ' For example, "To be honest, it seems that this might perhaps slow things down a bit" could '
        'become "This may slow things down".',
    ),
)
