// Finds and sorts the students on the teacher's page, and opens a list that a link leads to.

const section = /** @type {HTMLElement} */ (document.querySelector("#students"));
const search = /** @type {HTMLInputElement} */ (section.querySelector("input"));
const body = /** @type {HTMLTableSectionElement} */ (section.querySelector("tbody"));
const nobody = /** @type {HTMLElement} */ (section.querySelector(".nobody"));
const headings = [...section.querySelectorAll("th")];
const rows = [...body.rows];

function find() {
  const plain = search.value.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.split(/\s+/);
  for (const row of rows) row.hidden = !words.every((word) => row.dataset.words?.includes(word));
  nobody.hidden = rows.some((row) => !row.hidden);
}

/**
 * @param {HTMLTableCellElement} one
 * @param {HTMLTableCellElement} other
 */
function compare(one, other) {
  if (one.dataset.order) return Number(one.dataset.order) - Number(other.dataset.order);
  return (one.textContent ?? "").localeCompare(other.textContent ?? "");
}

/** @param {HTMLTableCellElement} heading A second click on it reverses the order. */
function sortBy(heading) {
  const column = heading.cellIndex;
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const each of headings) each.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  body.append(...[...rows].sort((a, b) => direction * compare(a.cells[column], b.cells[column])));
}

/** @param {string} selector */
function unfold(selector) {
  for (const list of document.querySelectorAll(`details${selector}`)) list.setAttribute("open", "");
}

search.hidden = false;
search.addEventListener("input", find);
for (const heading of headings) {
  heading.querySelector("button")?.addEventListener("click", () => sortBy(heading));
}
for (const link of document.querySelectorAll("a")) {
  if (link.hash) link.addEventListener("click", () => unfold(link.hash));
}
addEventListener("beforeprint", () => unfold(""));
