// Files leave a phone by its share sheet. In an installed iPhone app, a download opens a preview with no way back.
import { find } from "./dom.js";
import { html, patch } from "./html.js";
import { _ } from "./words.js";

/**
 * Fetch the file that a link leads to, and share or save it. The link gets a "saved" event if that went through.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<boolean>} Whether the server answered.
 */
export async function handOver(link) {
  const answer = await fetch(link.href).catch(() => null);
  const content = await answer?.blob().catch(() => null);
  if (!answer || !content) return false;
  if (!answer.ok) {
    // The answer at that address says what is wrong.
    location.assign(link.href);
    return true;
  }
  const file = new File([content], fileName(answer), { type: content.type.split(";")[0] });
  if (await shareOrSave(file)) link.dispatchEvent(new Event("saved", { bubbles: true }));
  return true;
}

/** @param {Response} answer */
function fileName(answer) {
  const header = answer.headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return encoded ? decodeURIComponent(encoded) : (header.match(/filename="?([^";]+)/)?.[1] ?? "");
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} False if the player thought better of it.
 */
async function shareOrSave(file) {
  const onAPhone = matchMedia("(pointer: coarse)").matches;
  if (!onAPhone || !navigator.canShare?.({ files: [file] })) return save(file);
  const first = await share(file);
  if (first !== "refused") return first === "shared";
  // The sheet opens only just after a tap, and fetching the file may have taken too long.
  const second = await shareAtTheNextTap(file);
  // Chrome shares only some types of file.
  return second === "refused" ? save(file) : second === "shared";
}

/** @typedef {"shared" | "cancelled" | "refused"} ShareResult */

/**
 * @param {File} file
 * @returns {Promise<ShareResult>}
 */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return "shared";
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError" ? "cancelled" : "refused";
  }
}

/**
 * @param {File} file
 * @returns {Promise<ShareResult>}
 */
function shareAtTheNextTap(file) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "paper" });
  patch(
    dialog,
    html`<p>${file.name}</p><div class="buttons"><button class="button">${_("Close")}</button>
      <button class="button primary">${_("Save")}</button></div>`,
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((done) => {
    find(".primary", dialog).onclick = () => done(share(file));
    find(".buttons", dialog).onclick = () => dialog.close();
    dialog.onclose = () => {
      dialog.remove();
      done("cancelled");
    };
  });
}

/** @param {File} file */
function save(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  return true;
}
