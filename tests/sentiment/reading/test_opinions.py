"""Extraction of the feature:opinion pairs that are highlighted in a review."""

import pytest

from sentiment.engine.reading.reader import read
from sentiment.engine.records import ITEM_FEATURE, Subject

FILM = Subject(item_nouns=("film", "movie"))
PLOT_SUMMARY = "He leaves his wife. She follows him, and her brother warns them. "
MAX_NEUTRAL_PRIOR = 0.1


def format_polarity(prior):
    if abs(prior) <= MAX_NEUTRAL_PRIOR:
        return "="
    return "+" if prior > 0 else "-"


def extract_pairs(text):
    """Return "feature/opinion+" for each opinion: the two substrings, and the prior's sign."""
    return [
        f"{text[opinion.feature_start : opinion.feature_end]}/{text[opinion.start : opinion.end]}"
        + format_polarity(opinion.prior)
        for opinion in read("", text, FILM).opinions
    ]


def extract_single_opinion(text):
    [opinion] = read("", text, FILM).opinions
    return opinion


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A superb guide.", ["guide/superb+"]),
        ("The view from the tower was stunning.", ["view/stunning+"]),
        ("The sets look cheesy.", ["sets/cheesy-"]),
        ("The guide, who grew up there, was excellent.", ["guide/excellent+"]),
        ("The soup we ordered was bland.", ["soup/bland-"]),
        ("We saw the garden, which is lovely.", ["garden/lovely+"]),
        ("We took the ferry and it was dirty.", ["ferry/dirty-"]),
        ("I found the ending silly.", ["ending/silly-"]),
        ("The cast does a great job.", ["cast/great+"]),
        ("The best part is the music.", ["music/best+"]),
        ("Staff: rude", ["Staff/rude-"]),
        ("The lunch was okay.", ["lunch/okay="]),
    ],
)
def test_adjective_targets_its_noun_or_subject(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rooms are clean, quiet and cosy.", ["rooms/clean+", "rooms/quiet+", "rooms/cosy+"]),
        ("The acting and the music were awful.", ["acting/awful-", "music/awful-"]),
        ("Great coffee and cakes.", ["coffee/Great+", "cakes/Great+"]),
        ("The score is superb, as is the editing.", ["score/superb+", "editing/superb+"]),
        ("I loved the view and the staff were kind.", ["view/loved+", "staff/kind+"]),
        ("The food was good, friendly staff.", ["food/good+", "staff/friendly+"]),
        ("Great food and the prices are low.", ["food/Great+", "prices/low+"]),
        ("Pizza, wine, service fine.", ["service/fine+"]),
        ("The plot is dull but the music is fine.", ["plot/dull-", "music/fine+"]),
        ("The tour is pricey but fascinating.", ["tour/pricey-", "tour/fascinating+"]),
    ],
)
def test_coordination_distributes_within_a_clause_only(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The plot isn't very good.", ["plot/isn't very good-"]),
        ("The plot is never boring.", ["plot/never boring+"]),
        ("I didn't like the ending.", ["ending/didn't like-"]),
        ("I don't think the ending was good.", ["ending/good-"]),
        ("Neither the plot nor the acting was good.", ["acting/good-"]),
        ("The room was not clean but the bed was comfy.", ["room/not clean-", "bed/comfy+"]),
        ("The park is not only beautiful.", ["park/beautiful+"]),
        ("The view couldn't be better.", ["view/better+"]),
        ("I can't recommend the tour enough.", ["tour/recommend+"]),
        ("The acting could have been better.", ["acting/could have been better-"]),
    ],
)
def test_negation_reverses_only_opinions_in_its_scope(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The second act drags.", ["act/drags-"]),
        ("The ending is a mess.", ["ending/mess-"]),
        ("The highlight was the garden.", ["garden/highlight+"]),
        ("The script lacks depth.", ["script/lacks-"]),
        ("Skip the café.", ["café/Skip-"]),
        ("The fights are beautifully staged.", ["fights/beautifully staged+"]),
        ("We were disappointed by the exhibits.", ["exhibits/disappointed-"]),
        ("The service is top notch.", ["service/top notch+"]),
        ("There is no plot.", ["plot/no-"]),
        ("No queues!", ["queues/No+"]),
    ],
)
def test_verbs_nouns_and_idioms_express_opinions(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("great acting.terrible plot", ["acting/great+", "plot/terrible-"]),
        ("great actingThe plot was awful", ["acting/great+", "plot/awful-"]),
        ("the food wasnt good", ["food/wasnt good-"]),
        ("The plot isn’t good but the music’s great.", ["plot/isn’t good-", "music/great+"]),
        ("I don&#39;t like the plot", ["plot/don&#39;t like-"]),
        (
            "<p>The <b>view</b> was <i>superb</i><br />Staff rude</p>",
            ["view/superb+", "Staff/rude-"],
        ),
        ("GREAT VIEW", ["VIEW/GREAT+"]),
        ("the cake was goooood", ["cake/goooood+"]),
        ("Excelent museum", ["museum/Excelent+"]),
        ("😍😍😍", ["/😍+"]),
        ("İstanbul 👍🏽 the view was great", ["/👍+", "view/great+"]),
    ],
)
def test_offsets_are_correct_in_noisy_text_and_html(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I wish the plot were better.",
        "It would have been great if the music was good.",
        "I expected a great film.",
        "Is it any good?",
        "An evil man kidnaps a young girl.",
        "A beautiful princess loves a poor boy.",
        "He hates the city.",
        "Enjoy!",
        "We saw the old wooden buildings.",
        "We walked along the Great Ocean Road before lunch.",
        "It is a long beach with a wooden pier.",
        PLOT_SUMMARY + "The cell is cold.",
        PLOT_SUMMARY + "He hatches a brilliant scheme.",
    ],
)
def test_wishes_questions_names_and_narrative_are_not_opinions(text):
    assert extract_pairs(text) == []


def test_aspect_noun_is_a_target_within_a_plot_summary():
    assert extract_pairs(PLOT_SUMMARY + "She gives a brilliant performance.") == [
        "performance/brilliant+"
    ]


@pytest.mark.parametrize("text", ["Loved it!", "What a waste.", "Way too long", "It was superb."])
def test_implicit_target_is_the_item(text):
    opinion = extract_single_opinion(text)
    assert opinion.feature == ITEM_FEATURE
    assert opinion.feature_start == opinion.feature_end


def test_they_without_an_antecedent_has_no_feature():
    assert extract_single_opinion("They were superb.").feature == ""


@pytest.mark.parametrize(
    ("text", "word", "sign"),
    [
        ("I loved the view.", "love", 1),
        ("The view was not good.", "NOT_good", -1),
        ("The film is too long.", "too_long", -1),
        ("The film is not too long.", "NOT_too_long", 1),
        ("High prices.", "high_cost", -1),
        ("High quality.", "high_quality", 1),
        ("Short queues.", "short_cost", 1),
        ("Small portions.", "small_benefit", -1),
    ],
)
def test_dictionary_word_encodes_context_that_decides_polarity(text, word, sign):
    opinion = extract_single_opinion(text)
    assert opinion.word == word
    assert opinion.prior * sign > MAX_NEUTRAL_PRIOR


def test_degree_adverbs_scale_the_prior():
    intensified, plain, downtoned = (
        extract_single_opinion(f"The plot is {degree} dull.").prior
        for degree in ("very", "", "a bit")
    )
    assert intensified < plain < downtoned < 0


def test_opinion_records_its_sentence_and_whether_it_is_in_the_title():
    text = "We went to Mt. Fuji. The view from St. Anne was great! Then we left."
    title_opinion, text_opinion = read("Lovely walk", text, FILM).opinions
    assert (title_opinion.in_title, title_opinion.start, title_opinion.end) == (True, 0, 6)
    assert not text_opinion.in_title
    assert (
        text[text_opinion.sentence_start : text_opinion.sentence_end]
        == "The view from St. Anne was great!"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Badly organised.",
        "They are incapable of making a good film.",
        "It is accidentally hilarious.",
        "Think how much better it could have been.",
        "I hoped it would be fun. It wasn't.",
        "I thought it would be good, but I was wrong.",
    ],
)
def test_praise_reversed_by_context_is_negative(text):
    assert extract_single_opinion(text).prior < -MAX_NEUTRAL_PRIOR


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rather busy but lovely gardens", ["/Rather busy=", "gardens/lovely+"]),
        ("Superb rooms of armour but so overpriced", ["rooms/Superb+", "/so overpriced-"]),
        ("Simple but tasty food", ["food/Simple=", "food/tasty+"]),
        ("Hale is superb as the vile, stupid caretaker", ["Hale/superb+"]),
    ],
)
def test_adjective_in_a_separate_clause_does_not_target_the_nearest_noun(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Without the harbour, the town is dull.",
        "A trip is incomplete without it.",
        "The queue is long enough.",
        "It took the better part of a morning.",
        "We walked a good three miles.",
        "Have a nice trip!",
        "We were forced to wait.",
        "We sat at a large table.",
        "We go back to the ship.",
        "We walked out to the pier.",
        "We went in mid July.",
    ],
)
def test_fixed_expressions_and_locatives_are_not_opinions(text):
    assert extract_pairs(text) == []


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("Averagely acted", -1),
        ("Wonderfully told", 1),
        ("Never been so annoyed in my life", -1),
        ("We dozed off halfway", -1),
        ("Would visit again", 1),
        ("Won't be coming back.", -1),
        ("2/10 would not recommend", -1),
        ("I wouldn't recommend to anyone", -1),
        ("Just not worth it", -1),
        ("A total dumpster fire", -1),
        ("What a banger", 1),
        ("It slaps", 1),
        ("Kinda mid", -1),
        ("Nope.", -1),
        ("goated", 1),
    ],
)
def test_fragments_actions_and_slang_evaluate_the_item(text, sign):
    opinion = extract_single_opinion(text)
    assert opinion.feature == ITEM_FEATURE
    assert opinion.prior * sign > MAX_NEUTRAL_PRIOR


def test_hedge_weakens_and_emphatic_negation_strengthens_praise():
    texts = ("It was good, I suppose", "It was good", "It could not be better")
    hedged, plain, emphatic = (extract_single_opinion(text).prior for text in texts)
    assert 0 < hedged < plain < emphatic


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("If you go, try their lovely cakes.", ["cakes/try+", "cakes/lovely+"]),
        ("If you order their lovely cakes, share.", ["cakes/lovely+"]),
        ("We had mussels as a starter and they were superb.", ["mussels/superb+"]),
        ("Order the soup, it's delicious.", ["soup/delicious+"]),
        ("The best room is the library.", ["library/best+"]),
        ("The soup was stone cold.", ["soup/stone cold-"]),
        ("The handle feels cheap.", ["handle/cheap-"]),
    ],
)
def test_target_is_found_in_informal_constructions(text, expected):
    assert extract_pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wear comfortable shoes.", []),
        ("Bring a camera and good shoes.", []),
        ("Bring a camera, the views are great.", ["view"]),
        ("Bring a camera for the stunning views.", ["view"]),
        ("They wear beautiful costumes.", ["costum"]),
    ],
)
def test_packing_advice_is_not_an_opinion(text, expected):
    assert [opinion.feature for opinion in read("", text, Subject()).opinions] == expected
