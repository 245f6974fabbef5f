// Points out entries that were left in this phone. Their game may be gone, so they can be thrown away here.
import { find, hit, html, patch } from "./lib/html.js";
import { keep } from "./lib/storage.js";
import { _ } from "./lib/words.js";
import { allUnsent } from "./sheet/outbox.js";

const place = find("[data-unsent]");

function draw() {
  const reminders = allUnsent().map(
    ({ key, page }) =>
      html`<p><a href="${page}">${_("This phone holds entries that are not sent yet. Open the game to send them.")}</a>
        <button class="button" value="${key}">${_("Discard")}</button></p>`,
  );
  patch(place, html`${reminders}`);
}

place.addEventListener("click", (/** @type {Event} */ event) => {
  const key = hit(event, "button")?.value;
  if (key && confirm(_("Throw these entries away for good?"))) keep(key, null);
  draw();
});
draw();
