// The referee and the rulebook open inside the game's page, so the way back to the sheet never needs the server.
import { find } from "../lib/dom.js";
import { go, plainClick, sayUnreachable } from "../lib/leaving.js";
import { ask } from "../lib/network.js";
import { mainScript, startScreen } from "../lib/screen.js";

/** @typedef {{screen: HTMLElement, title: string, tab?: string, scrolled?: number}} Panel */
/** @typedef {Panel | "other-version" | null} Loaded Null if the server is out of reach. */

/**
 * @param {HTMLElement} sheet
 * @returns {(afresh?: boolean) => void} Fetches ahead what the tabs lead to.
 */
export function openPanels(sheet) {
  /** @type {Panel} */
  const home = { screen: sheet, title: document.title, tab: "sheet" };
  /** @type {Map<string, Promise<Loaded>>} */
  const panels = new Map();
  const tabs = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".tabs a")]);
  const sheetPath = find(".tabs [data-tab=sheet]").pathname;
  const isSheet = (/** @type {string} */ url) => new URL(url).pathname === sheetPath;
  /** @type {Panel} */
  let shown = home;
  let lastAskedFor = "";

  /** @param {string} url */
  async function get(url) {
    if (isSheet(url)) return home;
    const [address] = url.split("#");
    if (!panels.has(address)) panels.set(address, load(address));
    const panel = await panels.get(address);
    if (!panel) panels.delete(address);
    return panel;
  }

  /**
   * @param {string} url
   * @param {boolean} addToHistory
   */
  async function show(url, addToHistory) {
    lastAskedFor = url;
    const panel = await get(url);
    if (url !== lastAskedFor) return;
    if (!panel) return sayUnreachable();
    if (panel === "other-version") return go(url);
    if (addToHistory && url !== location.href) history.pushState(null, "", url);
    if (panel !== shown) {
      shown.scrolled = scrollY;
      // The sheet stays in the page, as it is still kept up to date.
      if (shown === home) sheet.hidden = true;
      else shown.screen.remove();
      if (panel === home) sheet.hidden = false;
      else sheet.after(panel.screen);
      scrollTo(0, panel.scrolled ?? 0);
    }
    shown = panel;
    document.title = panel.title;
    for (const tab of tabs) tab.removeAttribute("aria-current");
    tabs.find((tab) => tab.dataset.tab === panel.tab)?.setAttribute("aria-current", "page");
    panel.screen.dispatchEvent(new Event("shown"));
  }

  document.addEventListener("click", (event) => {
    const link = plainClick(event);
    if (!link || link.search.includes("lang=") || !("panel" in link.dataset || isSheet(link.href))) return;
    event.preventDefault();
    show(link.href, true);
  });
  addEventListener("popstate", () => show(location.href, false));

  return (afresh) => {
    if (afresh) panels.clear();
    for (const tab of tabs) if ("panel" in tab.dataset) get(tab.href);
  };
}

/**
 * @param {string} url
 * @returns {Promise<Loaded>}
 */
async function load(url) {
  const answer = await ask(url);
  if (answer?.status !== 200) return null;
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  // After an upgrade, the scripts that this page has loaded may not fit the new markup.
  if (mainScript(page) !== mainScript(document)) return "other-version";
  for (const style of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!find(`link[href="${style.getAttribute("href")}"]`)) document.head.append(style);
  }
  const screen = document.adoptNode(find(".screen", page));
  // Without its script, a panel still works as a plain page does.
  await startScreen(screen).catch(() => {});
  return { screen, title: page.title, tab: find(".tabs [aria-current]", page)?.dataset.tab };
}
