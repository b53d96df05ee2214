"""A small probabilistic grammar that expresses one or two sentiments as an English sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from reviewsite.demo.engine.phrases import common
from reviewsite.demo.engine.phrases.phrase_set import MAX_LEVEL, Aspect, GrammaticalNumber

GENERIC_ADJECTIVE_PROBABILITY = 0.5
NEGATION_PROBABILITY = 0.2
REACTION_PROBABILITY = 0.12
FIRST_PERSON_PROBABILITY = 0.15
INTENSIFIER_PROBABILITY = 0.3
TWO_ADJECTIVES_PROBABILITY = 0.2
FRAGMENT_PROBABILITY = 0.12
EXCLAMATION_PROBABILITY = 0.15


@dataclass(frozen=True, slots=True)
class AspectSentiment:
    aspect: Aspect
    level: int
    """From -2 (very negative) through 0 (neutral) to 2 (very positive)."""


class SentenceGenerator:
    """Generates the sentences of one review, in one tense, and avoids repeating words."""

    def __init__(self, rng: Random, *, is_present_tense: bool) -> None:
        self._rng = rng
        self._singular_copula = "is" if is_present_tense else "was"
        self._plural_copula = "are" if is_present_tense else "were"
        self._used_phrases: set[str] = set()
        self._has_used_first_person = False

    def generate_sentence(self, sentiment: AspectSentiment) -> str:
        if sentiment.level and self._sample_bernoulli(FRAGMENT_PROBABILITY):
            sentence = self.generate_noun_phrase(sentiment)
        else:
            sentence = self._generate_clause(sentiment)
        if sentiment.level == MAX_LEVEL and self._sample_bernoulli(EXCLAMATION_PROBABILITY):
            return f"{capitalise_first(sentence)}!"
        return f"{capitalise_first(sentence)}."

    def generate_compound_sentence(self, first: AspectSentiment, second: AspectSentiment) -> str:
        have_same_sign = first.level * second.level > 0
        template = self._choose_unused(
            common.AGREEMENT_TEMPLATES if have_same_sign else common.CONTRAST_TEMPLATES
        )
        clauses = (self._generate_clause(first), self._generate_copular_clause(second))
        return capitalise_first(template.format(*clauses))

    def generate_noun_phrase(self, sentiment: AspectSentiment) -> str:
        """Return a phrase such as "an excellent plot" or "long queues"."""
        if sentiment.level:
            adjective = self._choose_adjective(sentiment)
        else:
            adjective = self._choose_unused(common.NEUTRAL_ATTRIBUTIVE_ADJECTIVES)
        phrase = f"{adjective} {sentiment.aspect.noun}"
        if sentiment.aspect.number is not GrammaticalNumber.SINGULAR:
            return phrase
        return f"an {phrase}" if adjective[0] in "aeiou" else f"a {phrase}"

    def _generate_clause(self, sentiment: AspectSentiment) -> str:
        """Return a copular clause or, at most once per review, a first-person one."""
        aspect = sentiment.aspect
        if aspect.is_practical or self._has_used_first_person:
            return self._generate_copular_clause(sentiment)
        if sentiment.level and self._sample_bernoulli(REACTION_PROBABILITY):
            self._has_used_first_person = True
            return self._rng.choice(common.REACTION_TEMPLATES[sentiment.level]).format(aspect.noun)
        if self._sample_bernoulli(FIRST_PERSON_PROBABILITY):
            self._has_used_first_person = True
            return f"I found the {aspect.noun} {self._generate_adjective_phrase(sentiment)}"
        return self._generate_copular_clause(sentiment)

    def _generate_copular_clause(self, sentiment: AspectSentiment) -> str:
        """Return a clause such as "the plot is thin" or "the songs weren't very good"."""
        is_plural = sentiment.aspect.number is GrammaticalNumber.PLURAL
        copula = self._plural_copula if is_plural else self._singular_copula
        subject_and_verb = f"the {sentiment.aspect.noun} {copula}"
        if abs(sentiment.level) == 1 and self._sample_bernoulli(NEGATION_PROBABILITY):
            return subject_and_verb + self._generate_negated_complement(sentiment)
        return f"{subject_and_verb} {self._generate_adjective_phrase(sentiment)}"

    def _generate_negated_complement(self, sentiment: AspectSentiment) -> str:
        """Express a mild sentiment by negating its opposite. Append the result with no space."""
        negation = self._choose_unused((" not", "n't"))
        aspect = sentiment.aspect
        if sentiment.level > 0:
            adjective = self._choose_unused(("bad", "bad", aspect.negative_adjectives[0]))
            return f"{negation} {adjective} at all"
        adjectives = aspect.positive_adjectives[:1]
        if not aspect.is_practical:
            adjectives = (*common.NEGATABLE_ADJECTIVES, *adjectives)
        return f"{negation} {self._choose_unused(common.HEDGES)} {self._choose_unused(adjectives)}"

    def _generate_adjective_phrase(self, sentiment: AspectSentiment) -> str:
        if abs(sentiment.level) == MAX_LEVEL and not sentiment.aspect.is_practical:
            adjectives = self._filter_unused(_get_specific_adjectives(sentiment))
            if len(adjectives) > 1 and self._sample_bernoulli(TWO_ADJECTIVES_PROBABILITY):
                self._used_phrases.update(adjectives)
                return f"{adjectives[0]} and {adjectives[-1]}"
        if sentiment.level and self._sample_bernoulli(INTENSIFIER_PROBABILITY):
            intensifier = self._choose_unused(common.INTENSIFIERS[sentiment.level])
            return f"{intensifier} {self._choose_adjective(sentiment)}"
        return self._choose_adjective(sentiment)

    def _choose_adjective(self, sentiment: AspectSentiment) -> str:
        if sentiment.aspect.is_practical:
            if sentiment.level == 0:
                return self._choose_unused(common.NEUTRAL_PRACTICAL_ADJECTIVES)
        elif sentiment.level == 0 or self._sample_bernoulli(GENERIC_ADJECTIVE_PROBABILITY):
            return self._choose_unused(common.ADJECTIVES[sentiment.level])
        return self._choose_unused(_get_specific_adjectives(sentiment))

    def _choose_unused(self, phrases: Sequence[str]) -> str:
        """Choose one of `phrases`, repeating one only if all have been used in this review."""
        phrase = self._rng.choice(self._filter_unused(phrases) or phrases)
        self._used_phrases.add(phrase)
        return phrase

    def _filter_unused(self, phrases: Sequence[str]) -> list[str]:
        return [phrase for phrase in phrases if phrase not in self._used_phrases]

    def _sample_bernoulli(self, probability: float) -> bool:
        return self._rng.random() < probability


def capitalise_first(text: str) -> str:
    """Unlike `str.capitalize`, leave the remaining characters unchanged."""
    return text[0].upper() + text[1:]


def _get_specific_adjectives(sentiment: AspectSentiment) -> tuple[str, ...]:
    """Return the aspect's two mildest adjectives for a level of 1 or -1, else all but the first."""
    aspect = sentiment.aspect
    adjectives = aspect.positive_adjectives if sentiment.level > 0 else aspect.negative_adjectives
    return adjectives[:2] if abs(sentiment.level) == 1 else adjectives[1:]
