const abortControllers = new Map();

// Calls the API as a visitor. A new request aborts the pending one with the same `requestKey`,
// so responses never arrive out of order. A request with a `body` is a POST.
export async function fetchJson(requestKey, path, { query = {}, body } = {}) {
  abortControllers.get(requestKey)?.abort();
  const controller = new AbortController();
  abortControllers.set(requestKey, controller);

  const options = { signal: controller.signal, credentials: "omit" };
  if (body) {
    options.method = "POST";
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(body);
  }
  const response = await fetch(`/api/v1/${path}?${new URLSearchParams(query)}`, options);
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new Error("The site did not answer. Try again in a moment.");
  }
  const data = await response.json();
  if (!response.ok) throw Object.assign(new Error(data.message), { code: data.code });
  return data;
}
