"""Whether a text is English, which is all that TELL has been measured on."""

from tell_engine.text.prose import Prose, per_block

# Each list leaves out what the other side uses too, such as "a", "in", "was" and "die".
_ENGLISH = frozenset(
    """the and of to is that with for it this are be you not from by or have has but they we she his when
    which will can if at its their all must each only would been were there what""".split()
)
_OTHER = frozenset(
    """der das und ist nicht ein eine mit von zu den sich auf für le la les et est une des du que qui
    dans pour pas el los las del por con una para es se il di che della sono não uma em com het een
    van de en niet och att det som på og ikke nie się jest na że je ja ei että ve bir bu yang dan""".split()
)


@per_block
def _common_words(prose: Prose) -> tuple[int, int]:
    other = 0 if _OTHER.isdisjoint(prose.words) else sum(map(_OTHER.__contains__, prose.words))
    return sum(map(_ENGLISH.__contains__, prose.words)), other


def is_english(blocks: list[Prose]) -> bool:
    """A few words get the benefit of the doubt, and so do terse notes with hardly a function word."""
    counts = [_common_words(prose) for prose in blocks]
    english, other = sum(count[0] for count in counts), sum(count[1] for count in counts)
    text = "".join(prose.text for prose in blocks)
    latin = len(text.encode("latin-1", "ignore")) >= 0.6 * len(text)
    words = sum(len(prose.words) for prose in blocks)
    return latin and other <= max(english, 2) and (words < 150 or english >= 0.02 * words)
