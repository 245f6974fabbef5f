export const ROOT = document.documentElement.dataset.root;

/**
 * A request that gives up in time. It is null if no whole answer came.
 * @param {string} url @param {RequestInit} options
 * @returns {Promise<{status: number, text: string} | null>}
 */
export async function ask(url, options = {}, patience = 6000, abort = new AbortController()) {
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(url, { cache: "no-store", signal: abort.signal, ...options });
    return { status: response.status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The same for the JSON routes. A proxy's error page is no answer, and nor is "try again later".
 * @param {string} url @param {RequestInit} options @param {AbortController} [abort]
 * @returns {Promise<{status: number, json: any} | null>}
 */
export async function askApi(url, options, abort) {
  const answer = await ask(`${url}?lang=${document.documentElement.lang}`, options, undefined, abort);
  if (!answer || answer.status === 429 || answer.status >= 500) return null;
  try {
    return { status: answer.status, json: answer.status === 304 ? null : JSON.parse(answer.text) };
  } catch {
    return null;
  }
}

/** @param {string} url @param {number} revision @param {AbortController} [abort] */
export const poll = (url, revision, abort) => askApi(url, { headers: { "If-None-Match": `"${revision}"` } }, abort);

/**
 * Run `turn` once a second while the page is visible, and less often while it fails.
 * It returns "more" to go again at once. The function returned here wakes it.
 * @param {() => Promise<"done" | "more" | "failed">} turn
 */
export function repeat(turn) {
  let woken = false;
  let resume = () => {};
  const wake = () => {
    woken = true;
    resume();
  };
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  (async () => {
    for (let failures = 0; ; ) {
      woken = false;
      const result = await turn().catch((error) => {
        // A fault in drawing the page must never stop entries from being sent.
        reportError(error);
        return "failed";
      });
      failures = result === "failed" ? failures + 1 : 0;
      if (result === "more" || woken) continue;
      await new Promise((done) => {
        const timer = setTimeout(() => document.hidden || resume(), 1000 * 2 ** Math.min(failures, 3));
        resume = () => done(clearTimeout(timer));
      });
    }
  })();
  return wake;
}
