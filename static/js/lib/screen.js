/**
 * Start the module that a screen names in its `data-script`.
 * @param {HTMLElement} screen
 */
export async function startScreen(screen) {
  for (const time of screen.querySelectorAll("time")) {
    const options = /** @type {const} */ ({ weekday: "short", hour: "2-digit", minute: "2-digit", second: "2-digit" });
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, options);
  }
  if (screen.dataset.script) (await import(`../${screen.dataset.script}.js`)).start(screen);
}
