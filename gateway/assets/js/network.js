// The one place where a failure counts as the network's. Anything that is thrown is a fault of the scripts.

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} patience In milliseconds.
 * @returns {Promise<?{status: number, text: string}>} Null if no whole answer came in time.
 */
export function exchange(address, options, patience) {
  const abort = new AbortController();
  // Made apart, since `fetch` rejects a bad request with the same TypeError as a lost connection.
  const request = new Request(address, { ...options, signal: abort.signal });
  const timer = setTimeout(() => abort.abort(), patience);
  const lost = (error) => (["TypeError", "AbortError"].includes(error.name) ? null : Promise.reject(error));
  const read = (response) => response.text().then((text) => ({ status: response.status, text }), lost);
  return fetch(request).then(read, lost).finally(() => clearTimeout(timer));
}
