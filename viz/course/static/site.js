// Finds and follows one bot through a round's page. The page can be read without this.

/** More rows than this are folded away until they are asked for. */
const FIRST_ROWS = 40;
/** This many can be taken in at a glance, with no box to search them. */
const FEW_ROWS = 12;

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Keeps the results open in the address, so that they still are after watching a game. */
function rememberResults() {
  const results = document.querySelector("details#results");
  if (!(results instanceof HTMLDetailsElement)) return;
  if (location.hash === "#standings") {
    results.open = true;
    document.querySelector("#standings")?.scrollIntoView();
  }
  results.addEventListener("toggle", () => {
    history.replaceState(null, "", results.open ? "#standings" : "#");
  });
}

/** Marks a bot wherever it is, and opens its part of the cross-table.
 * @param {string | undefined} alias */
function follow(alias) {
  for (const element of all("[data-bot]")) {
    const isFollowed = element.dataset.bot === alias;
    element.classList.toggle("followed", isFollowed);
    if (isFollowed) element.closest("details.band")?.setAttribute("open", "");
  }
}

function enableFinding() {
  const find = document.querySelector("#find");
  if (!(find instanceof HTMLInputElement)) return;
  const rows = all(".standings tbody tr");
  const [everybody, nobody] = [all("#everybody")[0], all("#nobody")[0]];
  let mostRows = FIRST_ROWS;

  const showRows = () => {
    const typed = find.value.trim().toLowerCase();
    const found = rows.filter((row) => row.dataset.bot?.toLowerCase().includes(typed));
    const shown = new Set(found.slice(0, typed ? rows.length : mostRows));
    for (const row of rows) row.hidden = !shown.has(row) && !row.matches(".followed");
    everybody.hidden = shown.size === found.length;
    nobody.hidden = found.length > 0;
    return found;
  };

  find.hidden = rows.length <= FEW_ROWS;
  find.addEventListener("input", () => {
    if (find.value) follow(undefined);
    const found = showRows();
    if (found.length === 1) follow(found[0].dataset.bot);
  });
  everybody.addEventListener("click", () => {
    mostRows = rows.length;
    showRows();
  });
  for (const row of [...rows, ...all(".legend li")]) {
    row.addEventListener("click", () => {
      follow(row.matches(".followed") ? undefined : row.dataset.bot);
    });
  }
  showRows();
}

/** Says in words what the square under the pointer means.
 * @param {HTMLElement} table */
function enableReading(table) {
  const reading = table.parentElement?.nextElementSibling;
  if (!reading) return;
  reading.textContent = "Tap or point at a square to read it.";
  table.addEventListener("pointerover", ({ target }) => {
    if (!(target instanceof HTMLTableCellElement) || !target.matches("tbody td:not(.own)")) return;
    const one = target.parentElement?.dataset.bot;
    const other = table.querySelectorAll("thead th")[target.cellIndex - 1].ariaLabel;
    reading.textContent = target.textContent
      ? `${one} did better than ${other} ${target.textContent}% of the time.`
      : `${one} and ${other} never met.`;
  });
}

rememberResults();
enableFinding();
all(".cross").forEach(enableReading);
