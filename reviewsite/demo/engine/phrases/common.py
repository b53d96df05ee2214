"""Words and sentence templates for every catalogue. A repeated entry is sampled more often."""

from reviewsite.demo.engine.phrases.phrase_set import PhrasesByLevel

ADJECTIVES: PhrasesByLevel = {
    -2: ("terrible", "awful", "bad", "dreadful", "poor", "disappointing"),
    -1: ("disappointing", "disappointing", "poor", "bad", "underwhelming"),
    0: ("okay", "okay", "average", "decent", "fine", "ordinary", "passable"),
    1: ("good", "good", "good", "nice", "nice", "great", "impressive"),
    2: ("great", "great", "excellent", "wonderful", "amazing", "fantastic", "superb"),
}
NEUTRAL_ATTRIBUTIVE_ADJECTIVES = ("decent", "average", "okay")
NEGATABLE_ADJECTIVES = ("good", "good", "impressive")
NEUTRAL_PRACTICAL_ADJECTIVES = ("okay", "fine", "acceptable", "tolerable")

INTENSIFIERS: PhrasesByLevel = {
    -2: ("really", "really", "truly", "frankly"),
    -1: ("a bit", "rather", "pretty", "fairly"),
    1: ("pretty", "really"),
    2: ("really", "really", "truly"),
}
HEDGES = ("very", "that", "particularly", "exactly")

REACTION_TEMPLATES: PhrasesByLevel = {
    -2: ("I hated the {}", "I couldn't stand the {}", "I really disliked the {}"),
    -1: ("I didn't like the {}", "I expected more from the {}", "I did not enjoy the {}"),
    1: ("I liked the {}", "I enjoyed the {}", "I appreciated the {}"),
    2: ("I loved the {}", "I adored the {}", "I keep thinking about the {}"),
}

AGREEMENT_TEMPLATES = ("{} and {}.", "{}, and {}.", "{}, and {} too.")
CONTRAST_TEMPLATES = (
    "{}, but {}.",
    "{}, but {}.",
    "{} but {}.",
    "{}, though {}.",
    "although {}, {}.",
)
SUMMARY_TEMPLATES = ("{}.", "{} overall.", "all in all, {}.", "on the whole, {}.", "for me, {}.")
