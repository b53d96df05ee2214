"""Phrases for reviews of tourist attractions."""

from reviewsite.demo.engine.phrases.phrase_set import PhraseSet, make_aspect

TICKETED_CATEGORIES = (
    "Towers|Palaces|Castles and forts|Historic houses|Ancient sites|Family outings"
)
CATEGORIES_WITH_QUEUES = f"{TICKETED_CATEGORIES}|Museums|Concert halls"

ASPECTS = (
    make_aspect("an atmosphere", "pleasant welcoming magical", "hectic touristy soulless"),
    make_aspect("a setting", "attractive lovely beautiful", "plain drab dreary", never="Museums"),
    make_aspect("crowds", "manageable light thin", "heavy annoying unbearable", is_practical=True),
    make_aspect(
        "signs", "clear helpful informative", "confusing unclear hopeless", is_practical=True
    ),
    make_aspect(
        "queues",
        "short quick painless",
        "long slow endless",
        only=CATEGORIES_WITH_QUEUES,
        is_practical=True,
    ),
    make_aspect(
        "tickets",
        "cheap affordable inexpensive",
        "expensive pricey overpriced",
        only=TICKETED_CATEGORIES,
        is_practical=True,
    ),
    make_aspect(
        "toilets",
        "clean tidy spotless",
        "dirty grubby filthy",
        only="Beaches|Parks|Family outings|National parks",
        is_practical=True,
    ),
    make_aspect(
        "prices",
        "reasonable fair low",
        "high steep outrageous",
        only="Markets|Neighbourhoods",
        is_practical=True,
    ),
    make_aspect(
        "a tour",
        "informative interesting fascinating",
        "rushed dry boring",
        only="Historic sites|Concert halls",
    ),
    make_aspect(
        "exhibits",
        "interesting informative fascinating",
        "dated dull boring",
        only="History museums|Science museums",
    ),
    make_aspect("a collection", "varied rich magnificent", "uneven patchy dull", only="Museums"),
    make_aspect(
        "a layout", "clear sensible ingenious", "confusing cramped chaotic", only="Museums|Zoos"
    ),
    make_aspect(
        "galleries", "spacious bright beautiful", "stuffy cramped gloomy", only="Art museums"
    ),
    make_aspect(
        "architecture",
        "striking beautiful magnificent",
        "plain heavy dull",
        only="Places of worship|Palaces|Castles and forts|Concert halls|Squares|Towers",
    ),
    make_aspect(
        "an interior",
        "elegant beautiful breathtaking",
        "dark cramped gloomy",
        only="Churches|Mosques|Palaces|Historic houses|Concert halls",
    ),
    make_aspect(
        "ruins",
        "interesting evocative fascinating",
        "confusing bare dull",
        only="Ancient sites",
        never="dome|covered",
    ),
    make_aspect(
        "a design", "elegant striking magnificent", "plain heavy dull", only="Bridges|Monuments"
    ),
    make_aspect(
        "views",
        "clear beautiful stunning breathtaking",
        "hazy limited dull",
        only="Viewpoints|Towers|Bridges|Mountains|Canyons|Waterfalls|city views",
    ),
    make_aspect(
        "scenery",
        "varied beautiful spectacular",
        "samey monotonous bleak",
        only="National parks|Mountains|Canyons|Waterfalls",
    ),
    make_aspect(
        "paths",
        "easy quiet lovely",
        "uneven slippery neglected",
        only="Parks|National parks|Mountains|Canyons|Waterfalls",
    ),
    make_aspect("plants", "varied beautiful gorgeous", "sparse tired neglected", only="Gardens"),
    make_aspect(
        "grounds", "tidy peaceful beautiful", "noisy scruffy neglected", only="Parks|Temples"
    ),
    make_aspect("sand", "clean soft spotless", "coarse dirty filthy", only="Beaches"),
    make_aspect("water", "clean clear beautiful", "cold rough murky", only="Beaches"),
    make_aspect("food", "fresh tasty delicious", "bland greasy stale", only="Markets|street food"),
    make_aspect("stalls", "varied colourful irresistible", "samey touristy tacky", only="Markets"),
    make_aspect("a walk", "easy interesting delightful", "long tiring dull", only="Neighbourhoods"),
    make_aspect("cafés", "friendly cosy charming", "busy touristy overpriced", only="cafés"),
    make_aspect("animals", "active lively fascinating", "sleepy elusive listless", only="Zoos"),
    make_aspect("tanks", "large colourful mesmerising", "small dark murky", only="Aquariums"),
    make_aspect("rides", "fun exciting thrilling", "short tame boring", only="Theme parks"),
)

ATTRACTION_PHRASES = PhraseSet(
    aspects=ASPECTS,
    item_nouns=(
        make_aspect("a visit", "enjoyable pleasant memorable", "tiring dull miserable"),
        make_aspect("a place", "interesting lovely magical", "forgettable dull dreary"),
        make_aspect(
            "an experience", "enjoyable memorable unforgettable", "tiring stressful miserable"
        ),
    ),
    openings=(
        "We went early on a weekday.",
        "This was our first stop of the trip.",
        "I came with an old friend.",
        "We were here with two small children.",
        "This had been on my list for a long time.",
        "We stopped by on our last day.",
        "It was my second visit.",
        "We got there in the late afternoon.",
        "Our hotel suggested it.",
        "I had heard good things.",
        "We came in the high season.",
        "I went with my parents.",
        "We only had a short time here.",
        "We had a free morning.",
    ),
    conclusions={
        -2: (
            "I wish we had gone somewhere else.",
            "We couldn't wait to leave.",
            "It was the low point of our trip.",
            "I would not go back.",
            "Not a good use of our time.",
            "I can't recommend it.",
        ),
        -1: (
            "It looks better in photographs.",
            "We left sooner than we had planned.",
            "Skip it if you are short of time.",
            "Maybe we came on a bad day.",
            "Not terrible, but I expected more.",
            "It would be nice with fewer people.",
        ),
        0: (
            "Worth a look if you are nearby.",
            "Not bad, not great.",
            "Once is enough.",
            "Nice to have seen, but I wouldn't make a special trip.",
            "It was about what I expected.",
            "Good for ticking off the list.",
        ),
        1: (
            "Well worth a visit.",
            "We stayed longer than we had planned.",
            "I would happily go again.",
            "Not perfect, but I'm glad we went.",
            "Go early and take your time.",
            "Bring a camera and good shoes.",
        ),
        2: (
            "It was the best part of our trip.",
            "I can't wait to go back.",
            "Photographs don't do it justice.",
            "We didn't want to leave.",
            "Do not miss it.",
            "I can't recommend it enough.",
        ),
    },
    titles={
        -2: ("Give it a miss", "Never again", "A wasted trip", "A big letdown", "Not worth it"),
        -1: ("Overrated", "Expected more", "Not for us", "Could be better", "Left me cold"),
        0: ("Mixed feelings", "Just okay", "Fine for a short stop", "Seen it now", "So-so"),
        1: ("Worth the trip", "A nice surprise", "Glad we went", "Time well spent", "Go early"),
        2: ("A must", "The highlight of our trip", "Loved it", "Unmissable", "Worth every minute"),
    },
    present_tense_probability=0.2,
)
