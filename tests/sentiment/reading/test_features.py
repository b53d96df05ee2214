"""Which nouns become features, and under which key."""

import pytest
from nltk.stem.porter import PorterStemmer

from sentiment.engine.reading.feature_keys import stem_word
from sentiment.engine.reading.reader import read
from sentiment.engine.reading.tag_lexicon import load_tag_lexicon
from sentiment.engine.records import ITEM_FEATURE, Subject


def extract_features(text, title="", named_attributes=()):
    subject = Subject(title, ("film", "documentary"), named_attributes)
    return [opinion.feature for opinion in read("", text, subject).opinions]


@pytest.mark.parametrize("text", ["I hate war films.", "Most documentaries are boring."])
def test_plural_item_noun_is_not_a_feature(text):
    assert extract_features(text) == [""]


def test_one_of_the_best_resolves_to_the_item():
    assert extract_features("One of the best films of the year.") == [ITEM_FEATURE]


@pytest.mark.parametrize(
    ("title", "mention"),
    [
        ("Bryggen Hanseatic Wharf", "Bryggen"),
        ("Bryggen Hanseatic Wharf", "The wharf"),
        ("Mount Floyen and the Funicular (Floibanen)", "Fløyen"),
        ("Mount Floyen and the Funicular (Floibanen)", "Fløibanen"),
        ("Raiders of the Lost Ark", "Raiders"),
        ("The Lord of the Rings", "LOTR"),
    ],
)
def test_short_title_alias_resolves_to_the_item(title, mention):
    assert extract_features(f"{mention} is superb.", title) == [ITEM_FEATURE]


@pytest.mark.parametrize(
    ("title", "mention", "expected"),
    [
        ("London Zoo", "London", "london"),
        ("Toy Story", "The story", "stori"),
        ("Leprosy Museum", "The toy museum", "toy museum"),
    ],
)
def test_other_title_words_are_not_aliases(title, mention, expected):
    assert extract_features(f"{mention} is superb.", title) == [expected]


def test_attribute_value_takes_precedence_over_a_short_title_alias():
    assert extract_features("Tromso is lovely.", "Tromso Aquarium", (("Tromso", "city"),)) == [
        "_CITY"
    ]


@pytest.mark.parametrize("text", ["A vile maniac escapes.", "They meet some horrible zombies."])
def test_plot_characters_are_not_features(text):
    assert extract_features(text) == []


@pytest.mark.parametrize("text", ["dull af", "Funny as hell", "Tourists love it but I hated it"])
def test_intensifiers_and_third_parties_are_not_features(text):
    assert extract_features(text) == [ITEM_FEATURE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The build up is tedious.", "build up"),
        ("The second half is dull.", "second half"),
        ("A delicious slice of cake.", "cake"),
        ("The man checking the passes was friendly.", "man"),
    ],
)
def test_feature_is_the_whole_head_of_its_noun_phrase(text, expected):
    assert extract_features(text) == [expected]


def test_stemming_fast_path_matches_the_porter_stemmer():
    stemmer = PorterStemmer()
    words = [word for word in load_tag_lexicon() if " " not in word][::5]
    assert [stem_word(word) for word in words] == [stemmer.stem(word) for word in words]
