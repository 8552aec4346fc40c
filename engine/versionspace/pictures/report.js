"use strict";

// Without this script the page shows every step, one below the other.
const steps = [...document.querySelectorAll("#steps article")];
const element = (id) => document.getElementById(id);
const last = steps.length - 1;
let current = 0;

const moves = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => last };
const keys = { ArrowLeft: moves.previous, ArrowRight: moves.next };

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  steps.forEach((step, number) => (step.hidden = number !== current));
  element("slider").value = current;
  const spoken = document.createElement("span");
  spoken.textContent = `: ${steps[current].dataset.heading}`;
  element("position").replaceChildren(`Step ${current} of ${last}`, spoken);
  // A button that was really disabled would lose the focus.
  for (const id of ["first", "previous"]) element(id).ariaDisabled = current === 0;
  for (const id of ["next", "last"]) element(id).ariaDisabled = current === last;
  fitFigures();
}

function move(wanted) {
  show(wanted);
  if (element("steps").getBoundingClientRect().top < 0) element("steps").scrollIntoView();
}

// A picture that is wider than the screen scrolls by keyboard too. A step's starts at its middle.
function fitFigures() {
  for (const figure of document.querySelectorAll("figure")) {
    const excess = figure.scrollWidth - figure.clientWidth;
    if (excess <= 1) figure.removeAttribute("tabindex");
    else if (!figure.hasAttribute("tabindex")) {
      figure.tabIndex = 0;
      if (figure.closest("article")) figure.scrollLeft = excess / 2;
    }
  }
}

if (steps.length) {
  document.querySelector("#steps nav").hidden = false;
  for (const [id, target] of Object.entries(moves)) {
    element(id).addEventListener("click", () => move(target()));
  }
  element("slider").addEventListener("input", (event) => move(Number(event.target.value)));
  document.addEventListener("keydown", (event) => {
    const isTaken = event.target.matches("input, figure");
    const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(event.key in keys) || isTaken || isChord) return;
    event.preventDefault();
    move(keys[event.key]());
  });
  show(0);
}
addEventListener("resize", fitFigures);
fitFigures();
