// Orders by tapping the map. The forms list every choice with the places to tap for it; this only picks one.

import { element, on } from "./dom.js";
import { send } from "./live.js";
import { Viewport } from "./viewport.js";

const RING = 56; // units of the map

const frame = () => document.getElementById("map");
const chooser = () => document.getElementById("chooser");
const named = (place) => frame().querySelector(`.province[data-place="${CSS.escape(place)}"]`);
const provinceAt = (place) => named(place) ?? named(place.split("/")[0]); // a coast is part of its province
const spotOf = (place) => ["x", "y"].map((axis) => Number(provinceAt(place).dataset[axis]));
const factsOf = (place) => provinceAt(place).querySelector("title").textContent.split("; ");
let taps = [];
let viewport;
let focused;

function choices() {
  return [...document.querySelectorAll(".question [data-places]")].map((control) => ({
    control,
    form: control.closest("form"),
    places: JSON.parse(control.dataset.places),
  }));
}

function following(path) {
  return choices().filter(({ places }) => path.every((place, index) => places[index] === place));
}

function tap(place) {
  if (!place) return clear();
  taps = taps.length && following([...taps, place]).length ? [...taps, place] : [place];
  let found = following(taps);
  if (!found.length) found = choices().filter(({ places }) => places.at(-1) === place);
  // Sealed orders can be changed, so one that is certain needs no second word.
  if (taps.length > 1 && found.length === 1 && found[0].places.length === taps.length && isSealed(found[0])) {
    return pick(found[0]);
  }
  highlight(following(taps));
  const targets = [...frame().querySelectorAll(".target")].map((target) => target.dataset.place);
  if (targets.length) viewport.reveal([place, ...targets].map(spotOf));
  return offer(place, found);
}

function isSealed({ form }) {
  return "autosave" in form.dataset;
}

function pick(choice) {
  const { control, form } = choice;
  if (control.tagName === "OPTION") control.selected = true;
  else control.checked = control.type === "radio" || !control.checked;
  clear();
  if (isSealed(choice) || "atATap" in form.dataset) send(form);
  else control.focus();
}

function offer(place, found) {
  const [name, ...facts] = factsOf(place);
  const onward = found.some(({ places }) => places.length > taps.length && places[0] === taps[0]);
  const hint = onward ? "Tap a marked place, or choose here." : facts.join(" · ");
  const close = element("button", { type: "button", className: "close", ariaLabel: "Close", onclick: clear }, "×");
  const heading = taps.length > 1 ? `${factsOf(taps[0])[0]} → ${name}` : name;
  const listed = found.filter(({ places }) => taps.length > 1 || places.length < 3 || !onward);
  chooser().replaceChildren(close, element("h3", {}, heading), element("p", {}, hint), ...buttons(listed));
  chooser().hidden = false;
  chooser().scrollTo(0, 0);
}

/** Where choices come from several menus, as for a fleet and the army aboard it, each names its own. */
function buttons(listed) {
  const mixed = new Set(listed.map(({ control }) => control.dataset.menu)).size > 1;
  return listed.map((choice) => {
    const { label, note, menu } = choice.control.dataset;
    const small = element("small", {}, [mixed && menu, note].filter(Boolean).join(": "));
    return element("button", { type: "button", onclick: () => pick(choice) }, element("span", {}, label), small);
  });
}

function highlight(found) {
  for (const lit of frame().querySelectorAll(".chosen, .target")) lit.classList.remove("chosen", "target");
  for (const old of frame().querySelectorAll(".ring")) old.remove();
  const onward = found.filter(({ places }) => places.length > taps.length);
  const last = new Set(onward.filter(({ places }) => places.length === taps.length + 1).map(({ places }) => places.at(-1)));
  for (const place of new Set(onward.map(({ places }) => places[taps.length]))) {
    if (taps.length && last.has(place)) provinceAt(place).classList.add("target");
    ring(place, taps.length ? "ring" : "ring own");
  }
  for (const place of taps) provinceAt(place).classList.add("chosen");
}

function ring(place, className) {
  const circle = document.createElementNS(frame().firstElementChild.namespaceURI, "circle");
  const [cx, cy] = spotOf(place);
  for (const [name, value] of Object.entries({ cx, cy, r: RING, class: className })) circle.setAttribute(name, value);
  frame().firstElementChild.append(circle);
}

function clear() {
  taps = [];
  chooser().hidden = true;
  highlight(choices());
}

/** In the history, the map goes to where each step took place. */
function follow() {
  const { focus } = document.getElementById("board").dataset;
  if (focus !== focused && focus !== "[]") viewport.reveal(JSON.parse(focus).map(spotOf));
  focused = focus;
}

export function layOutBoard() {
  viewport = new Viewport(frame(), (target) => tap(target.closest("[data-place]")?.dataset.place));
  const ours = [...frame().querySelectorAll(".piece")].filter((piece) => piece.dataset.seat === frame().dataset.seat);
  viewport.open(ours.map((piece) => spotOf(piece.dataset.place)));
  follow();
  clear();
  on("click", "[data-zoom]", (control) => viewport.zoomBy(Number(control.dataset.zoom)));
  document.addEventListener("keydown", (event) => event.key === "Escape" && clear());
  document.addEventListener("shown", () => {
    viewport.draw();
    follow();
    // Another player's orders must not break off a choice that is half made.
    const open = following(taps);
    if (!taps.length || !open.length) return clear();
    highlight(open);
    return offer(taps.at(-1), open);
  });
}
