// A part of the page that the server renders.
import { ask } from "./network.js";

/** @typedef {{html?: string, error?: {message: string}}} Fragment */

/**
 * Makes a function that fetches the part. Only the newest request is ever shown, however the answers arrive.
 * @param {HTMLElement} element It is marked as busy meanwhile.
 * @param {string} url
 * @param {(fragment: Fragment | null) => void} show Gets null if the server is out of reach.
 */
export function fetching(element, url, show) {
  let newest = new AbortController();
  /** @param {URLSearchParams} query */
  return async (query) => {
    newest.abort();
    const request = new AbortController();
    newest = request;
    element.setAttribute("aria-busy", "true");
    const answer = await ask(`${url}?${query}&lang=${document.documentElement.lang}`, {}, 4000, request);
    if (request !== newest) return;
    element.removeAttribute("aria-busy");
    show(answer && parsed(answer.text));
  };
}

/** What a form would send. @param {HTMLFormElement} form */
export const filledIn = (form) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** A proxy's error page is no answer. @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
