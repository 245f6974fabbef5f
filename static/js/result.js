// The result page: printing it, and turning the server's SVG into a PNG, which chat apps take.
import { find } from "./lib/html.js";
import { sayUnreachable } from "./lib/leaving.js";

// Sharp on a phone, and still under the size at which phones refuse a canvas.
const SCALE = 3;

/** @param {HTMLElement} screen */
export function start(screen) {
  const printButton = find("#print", screen);
  printButton.hidden = false;
  printButton.addEventListener("click", () => print());

  const dialog = find("#picture", screen);
  const link = find("#show-picture", screen);
  find("#close-picture", dialog).addEventListener("click", () => dialog.close());
  link.addEventListener("click", async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      await show(dialog, await asPng(link.href));
    } catch {
      sayUnreachable();
    }
  });
}

/** The phone draws it, so a name in any script gets the phone's own fonts. @param {string} url @returns {Promise<Blob>} */
async function asPng(url) {
  const answer = await fetch(url);
  const image = new Image();
  image.src = URL.createObjectURL(await answer.blob());
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.naturalWidth * SCALE;
  canvas.height = image.naturalHeight * SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject()), "image/png"));
}

/** @param {HTMLDialogElement} dialog @param {Blob} png */
async function show(dialog, png) {
  const [image, save, send] = ["img", "#save-picture", "#send-picture"].map((selector) => find(selector, dialog));
  URL.revokeObjectURL(image.src);
  image.src = save.href = URL.createObjectURL(png);

  // Browsers offer sharing only under HTTPS. It also fails when the player thinks better of it.
  const files = [new File([png], save.download, { type: png.type })];
  send.hidden = !navigator.canShare?.({ files });
  send.onclick = () => navigator.share({ files }).catch(() => {});
  save.classList.toggle("primary", send.hidden);

  await image.decode();
  if (!dialog.open) dialog.showModal();
}
