"""Lists of small words, such as "the", "of" and "because". Each has its own job, so they differ."""

FUNCTION_WORDS = frozenset(
    """a about after all also an and any are as at be because been but by can could did do for from had
    has have he her his how i if in into is it its just may me more my no not of on one only or other
    our out she should so some such than that the their them then there these they this those to up
    very was we were what when where which while who will with would you your""".split()
)
"""Their rates are measured. The fitted weights and every stored voice depend on this exact list."""

REASONS = frozenset("because since so though although but if unless".split())
"""They show how one statement leads to another. The fitted weights depend on this list too."""

SMALL_WORDS = FUNCTION_WORDS | frozenset(
    """above across against along already always among another around before behind being below between
    beyond both cannot down during each either else even every few here inside instead itself least less like
    many might most much must neither never nor now off often once onto outside over own per plus rather same
    several shall since still though through throughout too toward towards under unless until upon us versus
    via vs well whether whose why within without yet how although again thus therefore""".split()
)
"""All the words that connect the others, and say nothing of the subject."""

LOWER_IN_TITLES = frozenset("a an and as at but by for from in into of on or the to with".split())
"""A title leaves these in lower case."""

TOO_COMMON = frozenset(
    """the and that this with from what which there their about would should could your have are for not
    but you it's its more than when into will they can was one all""".split()
)
"""Nearly every paragraph has these, so they are no help in choosing where to search."""

# The vocabulary audit's lists hold lemmas, and its fitted reference depends on them.
DETERMINERS = frozenset(
    "a an the this these those my your his its our their each every any no another".split()
)
PREPOSITIONS = frozenset(
    """of in on at by for from to with into onto over under through between across about against along
    around after before behind below above beside beyond during inside outside near off out up down upon
    within without toward towards via per""".split()
)
GRAMMAR = (
    DETERMINERS
    | PREPOSITIONS
    | frozenset(
        """i me we us you he him she her it they them that who whom whose which what when where why how
        there here be have do will would can could shall should may might not cannot and or but nor so if
        then than as because while whether though although unless until since also too very some all both
        either neither such other more most less least many much few several own same itself themselves
        yourself myself ourselves himself herself something anything nothing everything someone anyone
        everyone one two three four five six seven eight nine ten etc eg ie vs non pre re un sub multi de
        co let""".split()
    )
)
"""Words that hold a sentence together and mean nothing alone. "Never", "only" and "must" are a choice."""
