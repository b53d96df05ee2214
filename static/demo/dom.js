const DEBOUNCE_MS = 180;
const errorMessages = new Map();

export function getElement(id) {
  return document.getElementById(id);
}

// `children` are nodes or text. They are never parsed as HTML.
export function createElement(tagName, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

// Wraps `action` so that its error stays in the banner until it next succeeds. Aborts are ignored.
export function withErrorBanner(action) {
  return async (...args) => {
    try {
      await action(...args);
      errorMessages.delete(action);
    } catch (error) {
      if (error.name !== "AbortError") errorMessages.set(action, error.message);
    }
    const banner = getElement("request-error");
    banner.hidden = errorMessages.size === 0;
    banner.textContent = [...errorMessages.values()].at(-1) ?? "";
  };
}

export function onDebouncedInput(input, callback) {
  let timeoutId;
  input.addEventListener("input", () => {
    clearTimeout(timeoutId);
    timeoutId = setTimeout(callback, DEBOUNCE_MS);
  });
}
