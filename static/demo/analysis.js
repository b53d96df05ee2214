// The demo's first section: opinions and inferred stars for a review, as it is typed.
import { fetchJson } from "./api.js";
import { createElement, getElement, onDebouncedInput, withErrorBanner } from "./dom.js";

const EXAMPLES = {
  movies: {
    Mixed: "The acting is superb, but the ending is weak and the jokes were not very funny.",
    Glowing: "A gripping story with wonderful characters. I loved it!",
    Scathing: "The plot is dull, the dialogue is awful and the jokes are never funny.",
  },
  attractions: {
    Mixed: "The views are stunning and our guide was very friendly, but the queues were too long.",
    Glowing: "A beautiful place with a wonderful atmosphere. I loved it!",
    Scathing: "The tickets are overpriced, the staff were rude and the toilets were not clean.",
  },
};
const MAX_BAR_HEIGHT_REM = 4.5;
const MIN_LABELLED_PROBABILITY = 0.005;

const textarea = getElement("review-text");
let catalogue;
let exampleText = "";

const refreshAnalysis = withErrorBanner(async () => {
  const text = textarea.value;
  const body = { catalogue: catalogue.slug, text };
  const analysis = await fetchJson("analysis", "analyse/", { body });
  getElement("highlighted-text").replaceChildren(...highlightOpinions(text, analysis.opinions));
  getElement("pairs").replaceChildren(...analysis.opinions.map(createPairChip));
  getElement("inferred-rating").replaceChildren(...describeRating(analysis));
  renderProbabilities(analysis.pref);
});

function* highlightOpinions(text, opinions) {
  // The API's offsets count code points, whereas string indices count UTF-16 code units.
  const codePoints = [...text];
  const spans = opinions.flatMap(({ start, end, polarity, feature_start, feature_end }) => [
    { start, end, tagName: "mark", className: polarity },
    { start: feature_start, end: feature_end, tagName: "span", className: "feature" },
  ]);
  let offset = 0;
  for (const { start, end, tagName, className } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < offset || start === end) continue;
    yield codePoints.slice(offset, start).join("");
    yield createElement(tagName, { className }, codePoints.slice(start, end).join(""));
    offset = end;
  }
  yield codePoints.slice(offset).join("");
}

function createPairChip({ feature, opinion, polarity }) {
  const featureLabel = createElement("b", {}, feature && `${feature}: `);
  return createElement("li", { className: `pair ${polarity}` }, featureLabel, opinion);
}

function describeRating({ rating, confidence, is_english }) {
  if (rating === null) {
    return [is_english ? "There is too little to go on." : "Only English is read."];
  }
  const suffix = confidence ? ` ${Math.round(100 * confidence)}% sure, to half a star` : " stars";
  return [createElement("strong", {}, rating.toFixed(1)), suffix];
}

function createProbabilityBar({ stars }) {
  return createElement("li", {}, createElement("small"), createElement("i"), String(stars));
}

// The bar elements are reused, so that the CSS transition animates their heights.
function renderProbabilities(ratingClasses) {
  const chart = getElement("probabilities");
  if (ratingClasses.length && ratingClasses.length !== chart.children.length) {
    chart.replaceChildren(...ratingClasses.map(createProbabilityBar));
  }
  const maxProbability = Math.max(...ratingClasses.map(({ probability }) => probability));
  [...chart.children].forEach(({ children: [label, bar] }, index) => {
    const probability = ratingClasses[index]?.probability ?? 0;
    const isLabelled = probability >= MIN_LABELLED_PROBABILITY;
    label.textContent = isLabelled ? `${Math.round(100 * probability)}%` : "";
    bar.style.height = `${probability && (MAX_BAR_HEIGHT_REM * probability) / maxProbability}rem`;
  });
  if (ratingClasses.length) {
    getElement("pref-caption").textContent =
      "It counts how often each adjective comes up at each rating on this site. " +
      "The stars above start from it.";
  } else {
    getElement("pref-caption").textContent =
      "No rated review on this site has used these adjectives yet.";
  }
}

function loadExample(text) {
  exampleText = text;
  textarea.value = text;
  refreshAnalysis();
}

function createExampleButton([label, text]) {
  const onclick = () => loadExample(text);
  return createElement("button", { className: "button-secondary", onclick }, label);
}

// Switches to `selectedCatalogue`. Text that the visitor typed is kept; an example is replaced.
export function resetAnalysis(selectedCatalogue) {
  catalogue = selectedCatalogue;
  const examples = EXAMPLES[catalogue.slug] ?? EXAMPLES.movies;
  getElement("examples").replaceChildren(...Object.entries(examples).map(createExampleButton));
  if (textarea.value === exampleText) {
    loadExample(examples.Mixed);
  } else {
    refreshAnalysis();
  }
}

onDebouncedInput(textarea, refreshAnalysis);
