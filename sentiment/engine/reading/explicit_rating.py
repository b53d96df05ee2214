"""The author's overall rating: one that is introduced as such, or that stands alone.

Numbers have too many other uses to enumerate, so the rules list the accepted contexts. Most
patterns here match a string of words, each followed by a space, rather than a string of tags.
"""

import re

from sentiment.engine.reading import tagset
from sentiment.engine.reading.rating_patterns import RatingMention, find_rating_mentions
from sentiment.engine.reading.tag_patterns import (
    MAX_WINDOW_TOKENS,
    compile_backward,
    compile_forward,
)
from sentiment.engine.reading.tokeniser import TokenSequence


def _match_any(words: str) -> str:
    """Return a pattern for one of the space-separated `words`, in which "+" joins a phrase."""
    return f"(?:(?:{'|'.join(words.split()).replace('+', '[ ]')})[ ])"


_ADVERB = _match_any(
    """easily definitely really honestly personally probably certainly absolutely truly simply
    happily gladly finally totally actually possibly reluctantly generously unfortunately sadly
    ultimately still just only also even now then therefore thus hence again overall maybe perhaps
    about around like at+least at+best at+most more+like"""
)
_RATING_MODIFIER = _match_any(
    """a an the my all another solid strong weak full easy perfect generous good great big fat mere
    measly low high respectable decent firm clear definite fair honest whopping resounding well
    well-deserved well-earned deserved earned very final rare straight top as with"""
)
# "a solid score of"
_PREMODIFIERS = rf"""(?: {_ADVERB} | {_RATING_MODIFIER}
    | {_match_any("rating score grade vote mark")} {_match_any("of")}? )*"""
# "it", "this film", "the whole experience"
_ITEM_REFERENCE = rf"""(?: {_match_any("it this that")}
    | {_match_any("this the")}? {_match_any("whole entire")}? _ITEM[ ]
    | this[ ]\w+[ ]
    | the[ ] {_match_any("whole entire overall")}?
        {_match_any("place experience thing film movie visit")} )"""
_AUXILIARY = _match_any(
    """'d 'll 'm 've 're am are would will can could must have had do did to going gonna got gotta
    happy glad forced compelled inclined decided feel think guess i"""
)
_RATING_VERB = _match_any(
    "give gave giving given rate rated rating award awarded score scored vote voted grade"
)
_I_THINK = rf"""(?: i[ ] {_AUXILIARY}* {_match_any("think say guess feel reckon")} )"""
_CLAUSE_START = rf"""(?: ^
        | (?<![^ ]) (?: [^\w\s']+[ ] | {_match_any("but so and yet why though")} ) )
    (?: {_ADVERB}
        | {_match_any("for+me to+me all+in+all in+the+end in+my+opinion in+my+book")} )*"""

# The alternatives: "I'd give it", "giving it", "it deserves", "it is", "my verdict:".
_OVERALL_RATING_INTRODUCTION = re.compile(
    rf"""(?: \b {_match_any("i we id im")} (?: {_AUXILIARY} | {_ADVERB} )*
            (?: {_RATING_VERB} (?: {_ITEM_REFERENCE} | them[ ] )? | {_match_any("say go+with")} )
      | {_CLAUSE_START} (?:
            (?: {_AUXILIARY} | {_ADVERB} )* {_RATING_VERB} {_ITEM_REFERENCE}
          | {_I_THINK}? {_ITEM_REFERENCE}? {_ADVERB}*
                {_match_any("gets deserves earns merits scores rates worth is+worth")}
          | {_I_THINK}? {_ITEM_REFERENCE} {_ADVERB}* {_match_any("is 's was")}
          | {_match_any("my our final overall total personal")}*
                {_match_any("rating score grade verdict vote overall total conclusion all+in+all")}
                {_match_any("for of")}? {_ITEM_REFERENCE}? {_match_any("is would+be")}?
                (?: [-:=,–—]+[ ] )* )
    ) {_PREMODIFIERS} $""",
    re.VERBOSE,
)
_CLAUSE_INITIAL_CONTEXT = re.compile(rf"{_CLAUSE_START} {_PREMODIFIERS} $", re.VERBOSE)
_TRAILING_PHRASE = _match_any(
    """from+me from+us for+me for+us overall in+my imo at+best at+most at+least all+round
    all+the+way because but though and would will highly must recommend recommended easily for+sure
    again anyway it+is for+this for+_ITEM i loved"""
)
_CLAUSE_FINAL_CONTEXT = re.compile(
    rf"""{_match_any("rating review _ITEM experience film movie place")}?
    (?: $ | [^\w\s'] | {_TRAILING_PHRASE} )""",
    re.VERBOSE,
)

_MODAL = re.compile(rf"\b{_match_any('would could d')}(?P<perfect>have |'ve )?")
_MODAL_WINDOW_CHARACTERS = 40
_CONDITION = re.compile(
    rf"""\b(?: {_match_any("wish unless otherwise without except normally were+it had+it had+the")}
    | if[ ] (?! {_match_any("possible i+could i+had+to")} ) )""",
    re.VERBOSE,
)
_REPORTING_WORD = _match_any("said says told claims? heard expect expected expecting imdb critics")
_DEDUCTION_WORD = _match_any("minus lost loses docked deducted deducting")
_REPORT_OR_DEDUCTION = re.compile(
    rf"\b(?:{_REPORTING_WORD}|{_DEDUCTION_WORD})(?!.*\b{_match_any('but i my')})"
)
# After a rating, these tie it to another site, work or time, or make it a difference.
_OTHER_REFERENT = re.compile(
    r"(?:on|at) (?:imdb|tripadvisor)|(?:for|to) the (?:original|first|book|sequel)|off |less |more "
    r"|until |till |, but the rest |last |before |previously |, (?:is|was|has|had) "
)
# "9/10 for looks and 2/10 for plot"
_ASPECT_RATING_LIST = re.compile(r"for (?:\w+ ){1,3}(?:(?:,|and|but|only|a) )+\d")

_OPINION_TAGS = """EVALUATIVE_ADJ DESCRIPTIVE_ADJ EVALUATIVE_NOUN EMOTION_VERB ADVICE_VERB
    EVALUATIVE_VERB EMOTION_ADJ"""
# "Great film 8/10", "loved it 10/10"
_EXCLAMATION = compile_backward(
    f"""CLAUSE_BOUNDARY
    (?: [FIRST_PERSON IT BE ANY_AUXILIARY NOT ADVERBIAL DETERMINER THIS ITEM_MENTION ADJECTIVAL
        AND] )*
    [{_OPINION_TAGS}] [IT THIS ITEM_MENTION ADVERB]* OPEN_BRACKET?"""
)
# "Amazing experience 5 stars"
_HEADLINE = compile_backward(
    """SENTENCE_END DETERMINER? ADVERBIAL* EVALUATIVE_ADJ
    [EVALUATIVE_ADJ COMMON_NOUN ITEM_MENTION PREPOSITION AND]+"""
)
# "Acting: 8/10", "Jaws (9/10)"
_LABEL = compile_backward(
    f"""[SENTENCE_END COMMA NUMBER] [^{_OPINION_TAGS} SENTENCE_END COMMA SEPARATOR]{{0,3}}
        [^ITEM_MENTION {_OPINION_TAGS} BOUNDARY] SEPARATOR+
    | [^SENTENCE_END ITEM_MENTION] OPEN_BRACKET"""
)
# "4/5 of it", "9 out of 10 people"
_QUANTIFIED_NOUN = compile_forward("[OF COMMON_NOUN PERSON_NOUN GENERIC_NOUN PROPER_NOUN]")


def extract_explicit_rating(tokens: TokenSequence) -> float | None:
    """Return the author's overall rating as a fraction of its scale's maximum, or None.

    The last rating that is introduced as the overall one wins. Failing that, standalone ratings
    count if they all agree: differing ones are ratings of aspects.
    """
    introduced_rating = None
    standalone_ratings = set()
    for mention in find_rating_mentions(tokens):
        if mention.is_bare_number and tokens.words[mention.start - 1] not in ("a", "an"):
            continue
        left_context, right_context = _get_contexts(tokens, mention)
        if _is_unasserted(tokens, mention, left_context, right_context):
            continue
        is_clause_final = bool(_CLAUSE_FINAL_CONTEXT.match(right_context))
        if _OVERALL_RATING_INTRODUCTION.search(left_context) and (
            is_clause_final or not tokens.match_forward(_QUANTIFIED_NOUN, mention.end)
        ):
            if not mention.is_bare_number or re.search(_RATING_VERB, left_context):
                introduced_rating = mention.fraction
        elif not mention.is_bare_number and _is_standalone(
            tokens, mention, left_context, is_clause_final
        ):
            standalone_ratings.add(mention.fraction)
    if introduced_rating is None and len(standalone_ratings) == 1:
        return standalone_ratings.pop()
    return introduced_rating


def _get_contexts(tokens: TokenSequence, mention: RatingMention) -> tuple[str, str]:
    """Return the words before and after `mention` in its sentence, each followed by a space."""
    left_window = tokens.tags[max(mention.start - MAX_WINDOW_TOKENS, 0) : mention.start]
    right_window = tokens.tags[mention.end : mention.end + MAX_WINDOW_TOKENS]
    *_, left_tags = left_window.rpartition(tagset.SENTENCE_END)
    right_tags, *_ = right_window.partition(tagset.SENTENCE_END)
    left_words = tokens.words[mention.start - len(left_tags) : mention.start]
    right_words = tokens.words[mention.end : mention.end + len(right_tags)]
    return " ".join([*left_words, ""]), " ".join([*right_words, ""])


def _is_unasserted(
    tokens: TokenSequence, mention: RatingMention, left_context: str, right_context: str
) -> bool:
    """Return whether `mention` is questioned, reported, hypothetical or about something else."""
    # If the sentence ends beyond the window, -1 selects the final sentinel, which has no "?".
    terminator = tokens.tags.find(tagset.SENTENCE_END, mention.end, mention.end + MAX_WINDOW_TOKENS)
    if "?" in tokens.words[terminator] and "," not in right_context:
        return True
    if (
        _REPORT_OR_DEDUCTION.search(left_context)
        or _OTHER_REFERENT.match(right_context)
        or _ASPECT_RATING_LIST.match(right_context)
    ):
        return True
    modal = _MODAL.search(left_context, max(len(left_context) - _MODAL_WINDOW_CHARACTERS, 0))
    if not modal:
        return False
    is_retracted = right_context.lstrip(", ").startswith("but ")
    return bool(modal["perfect"] or is_retracted or _CONDITION.search(left_context + right_context))


def _is_standalone(
    tokens: TokenSequence, mention: RatingMention, left_context: str, is_clause_final: bool
) -> bool:
    """Return whether `mention` is a clause by itself, or only follows a short evaluation."""
    if not is_clause_final:  # "8/10 Great fun", but not "5 star food"
        return (
            not left_context
            and tokens.surface_forms[mention.end].istitle()
            and "/" in tokens.words[mention.start : mention.end]
        )
    if tokens.match_backward(_EXCLAMATION, mention.start) or left_context == "_ITEM ":
        return True
    is_sentence_final = tokens.tags[mention.end] == tagset.SENTENCE_END
    if is_sentence_final and tokens.match_backward(_HEADLINE, mention.start):
        return True
    is_clause_initial = bool(_CLAUSE_INITIAL_CONTEXT.search(left_context))
    return is_clause_initial and not tokens.match_backward(_LABEL, mention.start)
