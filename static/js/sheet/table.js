// Draws the sheet, as templates/game/table.html does. Only the rounds that changed are touched.
import { find, html, patch } from "../lib/html.js";
import { _ } from "../lib/words.js";

/** Those in first place, once a round is played. @param {Sheet} sheet */
export function leaders(sheet) {
  const started = sheet.rounds.some((line) => line.points);
  return sheet.standings.filter((row) => started && row.place === 1).map((row) => row.player);
}

/** All but the rounds, each of which gets a body to be drawn in. @param {HTMLTableElement} table @param {Sheet} sheet */
export function drawFrame(table, sheet) {
  const columns = sheet.players.flatMap((player) => sheet.standings.filter((row) => row.player === player));
  table.classList.toggle("full", columns.length > 5);
  table.classList.toggle("crowded", columns.length > 6);
  const heads = columns.map(
    (row) => html`<th scope="col" class="${row.status}" title="${sheet.names[row.player]}">
      <bdi>${sheet.heads[row.player]}</bdi></th>`,
  );
  patch(find("thead tr", table), html`${{ markup: find("thead th", table).outerHTML }}${heads}`);

  const filler = find(".filler td", table);
  if (filler.colSpan !== columns.length) filler.colSpan = columns.length;
  while (table.tBodies.length - 1 < sheet.rounds.length)
    filler.closest("tbody").before(document.createElement("tbody"));
  while (table.tBodies.length - 1 > sheet.rounds.length) table.tBodies[sheet.rounds.length].remove();

  const first = leaders(sheet);
  const totals = columns.map(
    ({ player, total, status }) =>
      html`<td class="${status}"><b>${total}</b>${
        first.includes(player) && html`<i class="star" role="img" aria-label="${_("first place")}">★</i>`
      }${status !== "in" && html`<small>${status === "out" ? _("out") : _("left")}</small>`}</td>`,
  );
  patch(find("tfoot tr", table), html`${{ markup: find("tfoot th", table).outerHTML }}${totals}`);
}

/** @param {Element} body @param {Line} line @param {Markup} rows @param {Sheet} sheet @param {Page} page */
export function drawRound(body, line, rows, sheet, page) {
  const marks = line.problems.map(
    (code) =>
      html`<tr class="problem"><td colspan="${sheet.players.length + 1}"><p>${page.problems[code]}</p></td></tr>`,
  );
  patch(body, html`${extra(_("start"), line.start, sheet)}${rows}${extra(_("adj."), line.adjust, sheet)}${marks}`);
}

/** A row of points that no cards gave. @param {string} label @param {Numbers} points @param {Sheet} sheet */
function extra(label, points, sheet) {
  if (!Object.values(points).some(Boolean)) return "";
  const cells = sheet.players.map((player) => html`<td>${points[player] > 0 && "+"}${points[player] || ""}</td>`);
  return html`<tr class="adjust"><th scope="row"><small>${label}</small></th>${cells}</tr>`;
}

/** Scroll the paper, and nothing else, until the open round and the pad's cell show. @param {HTMLElement} paper */
export function reveal(paper) {
  const open = find("tbody.open", paper) ?? [...paper.querySelectorAll("tbody")].at(-2);
  if (!open) return;
  const cell = find("[aria-current]", open);
  const [frame, head, foot, label] = [paper, ...["thead", "tfoot", "th"].map((part) => find(part, paper))].map(
    (element) => element.getBoundingClientRect(),
  );
  for (const element of [open, cell].filter(Boolean)) {
    const { top, bottom } = element.getBoundingClientRect();
    paper.scrollTop += Math.min(top - head.bottom, Math.max(0, bottom - foot.top));
  }
  if (!cell) return;
  const { left, right } = cell.getBoundingClientRect();
  paper.scrollLeft += Math.min(left - label.right, Math.max(0, right - frame.right));
}

/** The standings, large enough for a TV. @param {Sheet} sheet */
export function scoreboard(sheet) {
  const first = leaders(sheet);
  const rows = sheet.standings.map(
    ({ player, place, total, status }) =>
      html`<li class="${status}${first.includes(player) && " first"}"><span>${place}</span>
        <bdi>${sheet.names[player]}</bdi> <b>${total}</b></li>`,
  );
  return html`<ol class="board">${rows}</ol>`;
}
