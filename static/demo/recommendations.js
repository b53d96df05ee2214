// The demo's other sections: an item picker, and each ranker's list for the selected items.
import { fetchJson } from "./api.js";
import { createElement, getElement, onDebouncedInput, withErrorBanner } from "./dom.js";

const MAX_SELECTED_ITEMS = 50;
const PICKER_PAGE_SIZE = 16;
const RECOMMENDATION_COUNT = 6;
const UNTRAINED_RETRY_MS = 10_000;

const picker = getElement("item-picker");
const searchInput = getElement("item-search");
const selectedItems = new Map();
let catalogue;
let pickerItems = [];
let retryTimeoutId;

const refreshPicker = withErrorBanner(async () => {
  const query = { catalogue: catalogue.slug, q: searchInput.value, page_size: PICKER_PAGE_SIZE };
  pickerItems = (await fetchJson("picker", "items/", { query })).results;
  if (pickerItems.length) {
    picker.replaceChildren(...pickerItems.map(createCoverButton));
  } else {
    picker.replaceChildren(createElement("p", { className: "text-muted" }, "Nothing was found."));
  }
  renderSelection();
});

const refreshRecommendations = withErrorBanner(() => {
  return Promise.all([...document.querySelectorAll("[data-model]")].map(refreshColumn));
});

function createCoverButton(item) {
  const image = createElement("img", { src: item.cover, alt: "" });
  const title = createElement("b", {}, item.title);
  const caption = createElement("span", { className: "cover-caption" }, title);
  const onclick = () => toggleItem(item);
  return createElement("button", { className: "cover", onclick }, image, caption);
}

function createSelectionChip(item) {
  const properties = { ariaLabel: `Take back ${item.title}`, onclick: () => toggleItem(item) };
  return createElement("button", properties, `${item.title} ×`);
}

function toggleItem(item) {
  const wasSelected = selectedItems.delete(item.id);
  if (!wasSelected && selectedItems.size < MAX_SELECTED_ITEMS) selectedItems.set(item.id, item);
  renderSelection();
  refreshRecommendations();
}

function renderSelection() {
  pickerItems.forEach((item, index) => {
    picker.children[index].ariaPressed = selectedItems.has(item.id);
  });
  const chips = [...selectedItems.values()].map(createSelectionChip);
  getElement("selected-items").replaceChildren(...chips);
}

async function refreshColumn(column) {
  const { model } = column.dataset;
  const list = column.querySelector("ol");
  const query = {
    catalogue: catalogue.slug,
    model,
    n: RECOMMENDATION_COUNT,
    liked: [...selectedItems.keys()],
    new_only: getElement("new-only").checked,
  };
  try {
    const { results } = await fetchJson(model, "recommendations/", { query });
    renderRecommendations(list, results);
  } catch (error) {
    if (error.code !== "conflict") throw error;
    showMessage(list, "This model has yet to be trained.");
    clearTimeout(retryTimeoutId);
    retryTimeoutId = setTimeout(refreshRecommendations, UNTRAINED_RETRY_MS);
  }
}

function renderRecommendations(list, recommendations) {
  if (recommendations.length) {
    const previousUrls = new Set([...list.querySelectorAll("a")].map((link) => link.href));
    list.replaceChildren(...recommendations.map((entry) => createRow(entry, previousUrls)));
  } else if (selectedItems.size) {
    showMessage(list, "None of its rules starts from these.");
  } else {
    showMessage(list, "It needs a favourite to start from.");
  }
}

function showMessage(list, message) {
  list.replaceChildren(createElement("li", { className: "text-muted" }, message));
}

// A row whose item is not in `previousUrls` is highlighted as it appears.
function createRow({ item, reason }, previousUrls) {
  const image = createElement("img", { src: item.cover, alt: "" });
  const link = createElement("a", { href: item.url }, item.title);
  const explanation = createElement("p", { className: "explanation" }, reason);
  const className = previousUrls.has(item.url) ? "" : "new-entry";
  return createElement("li", { className }, image, createElement("div", {}, link, explanation));
}

export function resetRecommendations(selectedCatalogue) {
  catalogue = selectedCatalogue;
  selectedItems.clear();
  searchInput.value = "";
  refreshPicker();
  refreshRecommendations();
}

onDebouncedInput(searchInput, refreshPicker);
getElement("new-only").addEventListener("change", refreshRecommendations);
