import { resetAnalysis } from "./analysis.js";
import { fetchJson } from "./api.js";
import { createElement, getElement, withErrorBanner } from "./dom.js";
import { resetRecommendations } from "./recommendations.js";

function selectCatalogue(catalogue, selectedButton) {
  for (const button of getElement("catalogues").children) {
    button.ariaPressed = button === selectedButton;
  }
  resetAnalysis(catalogue);
  resetRecommendations(catalogue);
}

function createCatalogueButton(catalogue) {
  const onclick = ({ target }) => selectCatalogue(catalogue, target);
  return createElement("button", { onclick }, catalogue.name);
}

async function loadCatalogues() {
  const { results } = await fetchJson("catalogues", "catalogues/");
  const buttons = results.map(createCatalogueButton);
  getElement("catalogues").replaceChildren(...buttons);
  buttons[0]?.click();
}

withErrorBanner(loadCatalogues)();
