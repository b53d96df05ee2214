"""Domain-neutral phrases, for a catalogue that has no phrase set."""

from reviewsite.demo.engine.phrases.phrase_set import PhraseSet, make_aspect

NEUTRAL_PHRASES = PhraseSet(
    aspects=(
        make_aspect("quality", "consistent solid outstanding", "uneven patchy shoddy"),
        make_aspect("a design", "neat thoughtful beautiful", "plain clumsy ugly"),
        make_aspect("presentation", "clear polished beautiful", "dull messy confusing"),
        make_aspect("an idea", "interesting clever brilliant", "stale tired silly"),
        make_aspect("details", "interesting thoughtful delightful", "dull careless sloppy"),
        make_aspect("a style", "appealing fresh elegant", "bland dated tacky"),
        make_aspect("a price", "reasonable fair low", "high steep outrageous", is_practical=True),
    ),
    item_nouns=(
        make_aspect("a choice", "safe sound inspired", "dull questionable regrettable"),
        make_aspect("an experience", "enjoyable pleasant memorable", "dull frustrating miserable"),
    ),
    openings=(
        "An old friend suggested this one.",
        "This was on my list for a long time.",
        "I came to this with high hopes.",
        "I knew very little about it beforehand.",
        "This was my second try.",
        "I had heard good things.",
    ),
    conclusions={
        -2: ("I can't recommend it.", "Never again.", "A waste of time.", "Not good at all."),
        -1: ("It was not for me.", "I expected better.", "There are better ones around."),
        0: ("Not bad, not great.", "It does the job.", "Good in parts.", "I'm on the fence."),
        1: ("I would recommend it.", "Worth a try.", "Not perfect, but I'm glad I tried it."),
        2: ("Highly recommended.", "One of the best I know.", "I couldn't ask for more."),
    },
    titles={
        -2: ("Avoid", "A big letdown", "No, thanks"),
        -1: ("Not for me", "Could be better", "Overrated"),
        0: ("Mixed feelings", "Just okay", "Middle of the road"),
        1: ("Worth it", "A nice surprise", "Pretty good"),
        2: ("A new favourite", "Loved it", "As good as it gets"),
    },
    present_tense_probability=0.5,
)
