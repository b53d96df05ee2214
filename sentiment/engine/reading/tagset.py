"""The part-of-speech tags: one character each, so that a regex can search a tagged text.

They subdivide the thesis's parts of speech (5.2.2) wherever opinion extraction depends on the
difference. The constants' names are a file format: the headings in `words/*.txt` and the patterns
of `tag_patterns` refer to them by name.
"""

# Punctuation
SENTENCE_END = "!"
PERIOD = "."  # becomes SENTENCE_END, unless it ends an abbreviation
COMMA = ","
SEPARATOR = ";"  # semicolon, colon, dash or bullet
OPEN_BRACKET = "("
CLOSE_BRACKET = ")"
SYMBOL = "~"  # any other sign, or a URL

# Nouns
NOUN = "n"
ASPECT_NOUN = "f"  # commonly evaluated in reviews: "plot", "staff"
PERSON_NOUN = "p"  # typical of plot summaries: "girl"
GENERIC_NOUN = "g"  # names no feature: "thing"
EVALUATIVE_NOUN = "G"  # "masterpiece"
PROPER_NOUN = "N"
ABBREVIATION = "Z"
UNKNOWN = "u"
FOREIGN = "x"
ITEM_MENTION = "M"  # the reviewed item, by its title or by the catalogue's noun for it
ATTRIBUTE_MENTION = "R"  # one of the item's attribute values, such as its director or city
ITEM_PLURAL = "V"  # the plural of the catalogue's noun, which refers to other items: "films"
NUMBER = "9"

# Adjectives
ADJECTIVE = "j"
CLASSIFYING_ADJ = "C"  # never evaluative: "other"
EVALUATIVE_ADJ = "J"  # always evaluative: "superb"
DESCRIPTIVE_ADJ = "q"  # evaluative or merely descriptive, by context: "cold"
SIZE_ADJ = "z"  # its polarity depends on the noun: "long"
EMOTION_ADJ = "E"  # the author's emotion: "disappointed"

# Verbs
VERB = "v"
PARTICIPLE = "e"  # or past tense
GERUND = "i"
EMOTION_VERB = "L"  # its object is evaluated: "love"
ADVICE_VERB = "Y"  # evaluative as an imperative: "avoid"
EVALUATIVE_VERB = "S"  # its subject is evaluated: "drags"
LACK_VERB = "K"  # "lacks"
ACTION_VERB = "X"  # an action of the author that implies an opinion: "fell asleep", "go again"
PERCEPTION_VERB = "y"  # a copula or a noun, by context: "looks", "taste"
DESIRE_VERB = "W"  # "wish", "expect"
COGNITION_VERB = "k"  # "think", "find", "say"
AUXILIARY = "a"  # "do", "will", "can"
MODAL = "w"  # "would", "could", "might"

# Adverbs and emoji
ADVERB = "r"
DEGREE_ADV = "D"  # "very", "a bit"
EVALUATIVE_ADV = "m"  # "beautifully"
EMOJI = "@"

# Function words. A tag named after a word also covers the words that behave like it.
BE = "b"  # all copulas: "is", "seems"
HAVE = "h"
FIRST_PERSON = "1"  # "I", "we"
SECOND_PERSON = "2"
HE_SHE = "3"
IT = "4"
THEY = "5"
THERE = "6"
WHICH = "7"  # relative pronouns
HIS_HER = "8"
THIS = "t"
THAT = "T"
DETERMINER = "d"
APOSTROPHE_S = "s"
TOO = "O"
NOT = "0"  # all negators: "never", "hardly", "without"
AND = "&"
OR = "|"
BUT = "B"
IF = "F"
SUBORDINATOR = "c"  # "when", "because", "as", "how"
THAN = "<"
OF = "o"
TO = ">"
LIKE = "l"
PREPOSITION = "P"

# Tag classes: `tag in NOMINAL` tests membership.
COMMON_NOUN = NOUN + ASPECT_NOUN + UNKNOWN + FOREIGN
NOMINAL = (
    COMMON_NOUN
    + PERSON_NOUN
    + GENERIC_NOUN
    + PROPER_NOUN
    + ITEM_MENTION
    + ATTRIBUTE_MENTION
    + ITEM_PLURAL
)
ADJECTIVAL = ADJECTIVE + CLASSIFYING_ADJ + EVALUATIVE_ADJ + DESCRIPTIVE_ADJ + SIZE_ADJ + EMOTION_ADJ
ADVERBIAL = ADVERB + DEGREE_ADV + TOO + EVALUATIVE_ADV
ANY_DETERMINER = DETERMINER + THIS + HIS_HER + APOSTROPHE_S
PRONOUN = FIRST_PERSON + SECOND_PERSON + HE_SHE + IT + THEY
ANY_AUXILIARY = HAVE + AUXILIARY + MODAL
LEXICAL_VERB = (
    VERB
    + PARTICIPLE
    + GERUND
    + COGNITION_VERB
    + DESIRE_VERB
    + EMOTION_VERB
    + ADVICE_VERB
    + EVALUATIVE_VERB
    + LACK_VERB
    + ACTION_VERB
)
ANY_PREPOSITION = PREPOSITION + OF + LIKE
COORDINATOR = AND + OR + COMMA
BOUNDARY = SENTENCE_END + SEPARATOR + OPEN_BRACKET + CLOSE_BRACKET + EMOJI + SYMBOL
CLAUSE_BOUNDARY = BOUNDARY + COMMA + BUT + SUBORDINATOR + IF
