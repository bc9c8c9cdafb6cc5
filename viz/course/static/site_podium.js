// Reveals the podium a place at a time, by key, click, tap or a presenter's remote.

const FORWARD = [" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"];
const TONES = ["blue", "orange", "green", "pink", "yellow", "red"];
const CONFETTI = 90;

const steps = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".step")]);
const button = /** @type {HTMLElement} */ (document.querySelector("#next button"));
let revealed = 0;

/** @param {number} count How many steps to show. */
function reveal(count) {
  if (count < 0 || count > steps.length) return;
  revealed = count;
  for (const [index, step] of steps.entries()) {
    step.classList.toggle("revealed", index < revealed);
    step.classList.toggle("coming", index === revealed);
  }
  const isOver = revealed === steps.length;
  document.body.classList.toggle("over", isOver);
  if (!isOver) button.textContent = `Reveal ${steps[revealed].dataset.place} place`;
  const confetti = isOver ? Array.from({ length: CONFETTI }, scrapOfPaper) : [];
  document.querySelector(".confetti")?.replaceChildren(...confetti);
}

/** @param {unknown} _ @param {number} index */
function scrapOfPaper(_, index) {
  const scrap = document.createElement("i");
  scrap.className = TONES[index % TONES.length];
  scrap.style.left = `${Math.random() * 100}%`;
  scrap.style.animationDelay = `${Math.random() * 1.5}s`;
  scrap.style.animationDuration = `${2 + Math.random() * 2}s`;
  return scrap;
}

/** @param {Event} event */
function isOnLink({ target }) {
  return target instanceof Element && target.closest("a") !== null;
}

document.addEventListener("click", (event) => {
  if (!isOnLink(event)) reveal(revealed + 1);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" && isOnLink(event)) return;
  if (event.key.toLowerCase() === "f") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  } else if (FORWARD.includes(event.key) || BACK.includes(event.key)) {
    event.preventDefault();
    // A key that is held down must not give away every place.
    if (!event.repeat) reveal(revealed + (FORWARD.includes(event.key) ? 1 : -1));
  }
});

// A button clicks itself when Space comes up, which would reveal a second place.
button.addEventListener("keyup", (event) => event.preventDefault());

reveal(0);
