// Progressive enhancement: every page works without this file.
const ARROW_KEY_OFFSETS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };
const STAR_TOOLBAR = "[role=toolbar]";

function queryAll(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

function closeMenus(exceptMenu) {
  for (const menu of queryAll(".menu[open]")) {
    if (menu !== exceptMenu) menu.open = false;
  }
}

// The "Give it 4" button in the analysis preview selects that rating in the review form.
function selectInferredStars({ target }) {
  const { stars } = target.dataset;
  if (!stars) return;
  const radio = target.form.querySelector(`input[name=stars][value="${stars}"]`);
  radio.click();
  radio.focus();
}

// Left and right move the focus in a star toolbar; up and down, in a menu or the search popup.
function handleNavigationKey(event) {
  const { key, target } = event;
  const group = target.closest(/Up|Down|Escape/.test(key) ? ".search, .menu[open]" : STAR_TOOLBAR);
  if (!group) return;
  const focusable = queryAll("input[type=search], summary, a, button", group);
  if (key === "Escape") {
    focusable[0].focus();
    closeMenus();
    group.querySelector(".popup")?.remove();
  } else if (key in ARROW_KEY_OFFSETS) {
    event.preventDefault();
    const index = focusable.indexOf(target) + ARROW_KEY_OFFSETS[key];
    focusable.at(index % focusable.length).focus();
  }
}

// Roving tabindex: each star toolbar is one tab stop, at its current rating.
function resetStarTabStops() {
  for (const toolbar of queryAll(STAR_TOOLBAR)) {
    const tabStop = queryAll(".filled, .half", toolbar).at(-1) ?? toolbar.firstElementChild;
    for (const star of toolbar.children) star.tabIndex = star === tabStop ? 0 : -1;
  }
}

// The swap removes the "Clear" button that had the focus, so the star toolbar receives it.
function focusStarsAfterClear({ target, detail }) {
  const submitter = detail.requestConfig?.triggeringEvent?.submitter;
  if (submitter?.name === "stars" && !submitter.value) {
    target.querySelector(".stars button")?.focus();
  }
}

// Shows the error banner when an htmx request fails, and hides it when the next one starts.
function toggleRequestError({ target, type }) {
  if (target.matches("form, a")) {
    document.getElementById("request-error").hidden = type === "htmx:beforeRequest";
  }
}

// A page restored from the back/forward cache may show stale ratings. A draft must survive.
function reloadStalePage({ persisted }) {
  if (persisted && document.querySelector(STAR_TOOLBAR) && !document.querySelector("textarea")) {
    location.reload();
  }
}

// The second click of a double click would reverse a toggle button.
function ignoreRepeatedClick(event) {
  if (event.detail > 1 && event.target.closest("[aria-pressed]")) event.preventDefault();
}

document.addEventListener("click", ({ target }) => closeMenus(target.closest(".menu")));
document.addEventListener("click", selectInferredStars);
document.addEventListener("click", ignoreRepeatedClick);
document.addEventListener("keydown", handleNavigationKey);
document.addEventListener("htmx:load", resetStarTabStops);
document.addEventListener("htmx:afterSettle", focusStarsAfterClear);
document.addEventListener("htmx:beforeRequest", toggleRequestError);
document.addEventListener("htmx:sendError", toggleRequestError);
document.addEventListener("htmx:responseError", toggleRequestError);
window.addEventListener("pageshow", reloadStalePage);
