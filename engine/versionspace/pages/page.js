"use strict";

// This script knows nothing of learning. It reads these attributes, which Python wrote:
//   article[data-step]   a slide, and the step that it belongs to
//   [data-from]          shown from that step on
//   [data-step]          "later" before that step, and "current" at it
//   [data-slide]         a click goes to the slide with that id
//   tr[data-marks]       picking the row marks each element whose data-key it lists
//   [data-opens]         a click opens the list of that boundary, S or G
// Without the script, the page shows every slide, one below the other.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const element = (id) => document.getElementById(id);
const onClick = (selector, act) =>
  document.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) act(target);
  });

// Slides

const slides = all("article");
const last = slides.length - 1;
let current = 0;

const moves = {
  first: () => 0,
  previous: () => current - 1,
  next: () => current + 1,
  last: () => last,
};
const keys = {
  ArrowLeft: moves.previous,
  PageUp: moves.previous,
  ArrowRight: moves.next,
  PageDown: moves.next,
};

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  const slide = slides[current];
  const step = Number(slide.dataset.step);
  for (const other of slides) other.classList.toggle("away", other !== slide);
  for (const part of all("[data-from]")) part.classList.toggle("absent", part.dataset.from > step);
  for (const part of all("[data-step]:not(article)")) {
    part.classList.toggle("later", part.dataset.step > step);
    part.classList.toggle("current", Number(part.dataset.step) === step && current < last);
  }
  all("details.current").forEach(unfold);
  all("tr.current").forEach(scrollToRow);
  element("slider").value = current;
  const spoken = document.createElement("span");
  spoken.textContent = `: ${slide.querySelector("h2").firstChild.textContent.trim()}`;
  element("position").replaceChildren(slide.dataset.label, spoken);
  // A button that was really disabled would lose the focus.
  for (const id of ["first", "previous"]) element(id).ariaDisabled = current === 0;
  for (const id of ["next", "last"]) element(id).ariaDisabled = current === last;
  fitFigures();
}

function move(wanted) {
  show(wanted);
  history.replaceState(null, "", `#${slides[current].id}`);
  // Unlike scrollIntoView, this leaves the place of the Tab key alone.
  if (element("steps").matches(".lesson")) scrollTo(0, element("steps").offsetTop);
  if (viewer.open) enlarge(slides[current].querySelector("figure") ?? enlarged);
}

function followAddress() {
  const named = slides.findIndex((slide) => `#${slide.id}` === location.hash);
  show(named < 0 ? Number(element("steps").dataset.first ?? 0) : named);
}

function scrollToRow(row) {
  const box = row.closest(".rows");
  box.scrollTop = row.offsetTop - box.clientHeight / 2;
}

function unfold(part) {
  for (let at = part.closest("details"); at; at = at.parentElement.closest("details")) at.open = true;
}

function onKey(event) {
  const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const ownsArrows = event.target.matches("#slider, #canvas");
  if (!(event.key in keys) || isChord || (ownsArrows && event.key.startsWith("Arrow"))) return;
  // At the last slide, PageDown scrolls on to the rest of the page.
  if (event.key === "PageDown" && current === last) return;
  event.preventDefault();
  move(keys[event.key]());
}

// Rows, and what is folded

function pick(row) {
  row.querySelector("input").checked = true;
  if (current < last) move(last);
  const marks = new Set(row.dataset.marks.split(" "));
  for (const part of all("[data-key]")) part.classList.toggle("marked", marks.has(part.dataset.key));
  all(".marked").forEach(unfold);
  document.querySelector("tr.marked")?.scrollIntoView({ block: "nearest" });
  element("answer").textContent = row.dataset.answer;
}

function showInOutline(node) {
  const item = document.querySelector(`#outline [data-key="${node.dataset.key}"]`);
  unfold(item);
  item.scrollIntoView({ block: "center" });
  item.querySelector("summary")?.focus({ preventScroll: true });
}

function showAllMembers(box) {
  const list = box.closest("article").querySelector(`.boundary.${box.dataset.opens}`);
  for (const part of all("details", list)) part.open = true;
  list.scrollIntoView({ block: "center" });
}

// Pictures

const viewer = element("viewer");
const canvas = element("canvas");
let enlarged = null;

const naturalSize = (svg) => svg.viewBox.baseVal;
const wholePicture = (figure) =>
  figure.querySelector(".whole svg") ?? figure.querySelector(".usual svg");

// The narrow version stands in where the usual one's text would shrink below 12 pixels.
function fitFigures() {
  for (const figure of all("figure:has(.narrow)").filter((figure) => figure.clientWidth)) {
    const { width } = naturalSize(figure.querySelector(".usual svg"));
    figure.classList.toggle("is-narrow", figure.clientWidth < (width * 12) / 14);
  }
}

function enlarge(figure) {
  enlarged = figure;
  canvas.replaceChildren(wholePicture(figure).cloneNode(true));
  if (!viewer.open) viewer.showModal();
  canvas.focus();
  scaleTo(Math.max(fittingScale(), 1));
  const top = canvas.querySelector(".current, .marked, g");
  top?.scrollIntoView({ block: "center", inline: "center" });
}

function fittingScale() {
  const { width, height } = naturalSize(canvas.firstChild);
  return Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
}

// What is in the middle of the view stays there.
function scaleTo(scale) {
  const svg = canvas.firstChild;
  const across = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
  const down = (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight;
  const within = Math.min(Math.max(scale, fittingScale() / 2), 12);
  svg.style.width = `${Math.floor(naturalSize(svg).width * within)}px`;
  canvas.scrollTo(
    across * canvas.scrollWidth - canvas.clientWidth / 2,
    down * canvas.scrollHeight - canvas.clientHeight / 2,
  );
}

function zoom(factor) {
  scaleTo((factor * canvas.firstChild.clientWidth) / naturalSize(canvas.firstChild).width);
}

function svgAddress(figure) {
  const source = new XMLSerializer().serializeToString(wholePicture(figure));
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
}

async function pngAddress(figure) {
  const image = Object.assign(new Image(), { src: svgAddress(figure) });
  await image.decode();
  // Browsers refuse a bitmap of much more than 4,000 by 4,000 pixels.
  const scale = Math.min(3, 4000 / Math.sqrt(image.width * image.height));
  const size = { width: image.width * scale, height: image.height * scale };
  const bitmap = Object.assign(document.createElement("canvas"), size);
  bitmap.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  return bitmap.toDataURL();
}

function save(figure, address, ending) {
  const download = `${figure.closest("article")?.id ?? "picture"}.${ending}`;
  Object.assign(document.createElement("a"), { href: address, download }).click();
}

// Wiring

document.documentElement.classList.add("scripted");
if (slides.length) {
  for (const [id, target] of Object.entries(moves)) onClick(`#${id}`, () => move(target()));
  onClick("[data-slide]", (source) => move(slides.indexOf(element(source.dataset.slide))));
  element("slider").addEventListener("input", (event) => move(Number(event.target.value)));
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  followAddress();
}
onClick("tr[data-marks]", pick);
onClick("figure.tree g[data-key]", showInOutline);
onClick("figure [data-opens]", showAllMembers);
onClick("#open-all", () => all("#outline details").forEach((item) => (item.open = true)));
onClick("#close-all", () => all("#outline details details").forEach((item) => (item.open = false)));
onClick(".enlarge", (button) => enlarge(button.closest("figure")));
onClick(".save", (button) => {
  const figure = button.closest("figure");
  save(figure, svgAddress(figure), "svg");
});
onClick("#viewer-smaller", () => zoom(1 / 1.4));
onClick("#viewer-larger", () => zoom(1.4));
onClick("#viewer-fit", () => scaleTo(fittingScale()));
onClick("#viewer-svg", () => save(enlarged, svgAddress(enlarged), "svg"));
onClick("#viewer-png", async () => save(enlarged, await pngAddress(enlarged), "png"));
onClick("#viewer-close", () => viewer.close());
canvas.addEventListener("pointermove", (event) => {
  const isDrag = event.buttons && event.pointerType === "mouse";
  if (isDrag) canvas.scrollBy(-event.movementX, -event.movementY);
});
canvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
});
addEventListener("beforeprint", () => {
  const closed = all("#outline details:not([open]), #result details:not([open])");
  closed.forEach((item) => (item.open = true));
  addEventListener("afterprint", () => closed.forEach((item) => (item.open = false)), { once: true });
});
addEventListener("resize", fitFigures);
fitFigures();
