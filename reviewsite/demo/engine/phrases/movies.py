"""Phrases for reviews of films."""

from reviewsite.demo.engine.phrases.phrase_set import PhraseSet, make_aspect

CATEGORIES_WITHOUT_ACTORS = "Animation|Documentary"

ASPECTS = (
    make_aspect(
        "acting",
        "convincing strong outstanding",
        "flat uneven unconvincing",
        never=CATEGORIES_WITHOUT_ACTORS,
    ),
    make_aspect("a story", "engaging moving gripping", "predictable thin boring"),
    make_aspect(
        "a plot", "interesting clever gripping", "silly confusing absurd", never="Documentary"
    ),
    make_aspect("a script", "sharp smart brilliant", "weak clumsy lifeless", never="Documentary"),
    make_aspect(
        "characters",
        "believable interesting unforgettable",
        "flat shallow annoying",
        never="Documentary",
    ),
    make_aspect(
        "dialogue",
        "natural sharp brilliant",
        "stiff clunky corny",
        never="Documentary|silent film",
    ),
    make_aspect("an ending", "satisfying moving unforgettable", "abrupt predictable ridiculous"),
    make_aspect("pacing", "brisk tight masterful", "slow uneven sluggish"),
    make_aspect("music", "lovely memorable beautiful", "forgettable repetitive intrusive"),
    make_aspect("photography", "beautiful striking gorgeous", "drab murky ugly", never="Animation"),
    make_aspect("animation", "lively beautiful gorgeous", "stiff dated crude", only="Animation"),
    make_aspect("voices", "expressive charming delightful", "flat bland grating", only="Animation"),
    make_aspect("jokes", "funny clever hilarious", "stale childish unfunny", only="Comedy"),
    make_aspect("songs", "catchy memorable glorious", "bland forgettable tedious", only="Musical"),
    make_aspect(
        "a romance", "believable touching beautiful", "forced sappy absurd", only="Romance"
    ),
    make_aspect(
        "action", "exciting tense thrilling", "repetitive chaotic exhausting", only="Action"
    ),
    make_aspect(
        "fights", "exciting graceful thrilling", "long repetitive dull", only="Martial arts"
    ),
    make_aspect("scares", "effective clever terrifying", "predictable cheap silly", only="Horror"),
    make_aspect(
        "twists", "surprising clever ingenious", "obvious forced ridiculous", only="Mystery"
    ),
    make_aspect(
        "an atmosphere",
        "tense eerie haunting",
        "flat dreary lifeless",
        only="Horror|Thriller|Film noir",
    ),
    make_aspect(
        "effects",
        "convincing inventive spectacular",
        "distracting dated laughable",
        only="Space|Aliens|Robots|Superhero|Monster|Epic fantasy",
        never="Animation",
    ),
    make_aspect(
        "ideas", "interesting bold fascinating", "muddled shallow silly", only="Science fiction"
    ),
    make_aspect(
        "costumes",
        "convincing beautiful gorgeous",
        "drab distracting gaudy",
        only="Period drama|Musical|Epic fantasy",
        never="Animation",
    ),
    make_aspect(
        "scenery",
        "striking beautiful breathtaking",
        "drab monotonous dreary",
        only="Western|Adventure",
    ),
    make_aspect(
        "footage", "revealing vivid astonishing", "shaky repetitive dull", only="Documentary"
    ),
    make_aspect(
        "interviews", "revealing candid fascinating", "long repetitive dull", only="Documentary"
    ),
)

MOVIE_PHRASES = PhraseSet(
    aspects=ASPECTS,
    item_nouns=(
        make_aspect("a film", "engaging memorable brilliant", "slow forgettable tedious"),
        make_aspect("a movie", "interesting absorbing unforgettable", "uneven dull boring"),
    ),
    openings=(
        "I finally got round to this one.",
        "An old friend has been recommending this for a long time.",
        "We saw it on a big screen.",
        "This was my second viewing.",
        "I went in knowing almost nothing.",
        "I had heard good things.",
        "We watched this at home on a wet Sunday.",
        "Our film club picked it this month.",
        "I started it late, after a long day.",
        "This is not my usual kind of thing.",
        "I had high hopes for this.",
        "My sister chose it.",
        "I caught it at our little local cinema.",
        "The reviews here made me curious.",
    ),
    conclusions={
        -2: (
            "I nearly turned it off.",
            "I want my evening back.",
            "I can't see what other people find in it.",
            "It is just not a good film.",
            "Getting to the end was hard work.",
            "I would not sit through it again.",
        ),
        -1: (
            "I wanted to like it more than I did.",
            "It has a few good moments, but not enough.",
            "I kept checking the time.",
            "It never came together for me.",
            "There is a better film in there somewhere.",
            "Not terrible, but I won't watch it again.",
        ),
        0: (
            "Not bad, not great.",
            "Once is probably enough.",
            "The first half is better than the second.",
            "Good in parts.",
            "I can see the appeal, but it didn't stay with me.",
            "It passes the time.",
        ),
        1: (
            "Well worth an evening.",
            "I would happily watch it again.",
            "Not perfect, but I'm glad I saw it.",
            "It was better than I expected.",
            "I was never bored.",
            "It grew on me as it went.",
        ),
        2: (
            "One of the best films I have seen.",
            "I can't wait to see it again.",
            "I haven't stopped thinking about it.",
            "It goes straight onto my list of favourites.",
            "See it on the biggest screen you can find.",
            "I can't recommend it enough.",
        ),
    },
    titles={
        -2: ("A long evening", "Skip it", "What did I miss?", "A real slog", "Never again"),
        -1: ("Not for me", "Overrated", "Left me cold", "A missed chance", "Expected more"),
        0: ("Mixed feelings", "Just okay", "Hit and miss", "Worth one viewing", "In two minds"),
        1: ("Worth seeing", "A nice surprise", "Holds up", "Time well spent", "Won me over"),
        2: ("A masterpiece", "A new favourite", "Loved it", "Believe the hype", "Don't miss it"),
    },
    present_tense_probability=0.6,
)
