// Controls that HTML lacks.

import { keepBudgets } from "./budget.js";
import { on } from "./dom.js";
import { complain } from "./replies.js";

/** Where a fixed number is shared out, one more here is one fewer elsewhere, so the answer stays whole. */
function step(button) {
  const input = button.parentElement.querySelector("input");
  const menu = button.closest("[data-most]");
  const inputs = [...menu.querySelectorAll("input")];
  const isFull = inputs.reduce((sum, each) => sum + Number(each.value), 0) >= Number(menu.dataset.most);
  const by = Number(button.dataset.step);
  const canStep = (each, way) => (way > 0 ? Number(each.value) < Number(each.max) : Number(each.value) > 0);
  if (!canStep(input, by)) return;
  if (isFull && "shared" in menu.dataset) {
    const at = inputs.indexOf(input);
    const others = [...inputs.slice(at + 1), ...inputs.slice(0, at)].filter((each) => canStep(each, -by));
    if (by > 0) others.sort((one, other) => other.value - one.value);
    if (!others.length) return;
    others[0].stepUp(-by);
  } else if (isFull && by > 0) {
    return;
  }
  input.stepUp(by);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** A place has one order, so ticking "fleet" unticks "army". A full menu takes no more ticks. */
function tick(box, event) {
  const menu = box.closest("[data-most]");
  if (!box.checked || !menu) return;
  const others = [...menu.querySelectorAll(":checked")].filter((other) => other !== box);
  const rival = others.find((other) => box.dataset.places && other.dataset.places === box.dataset.places);
  if (rival) {
    rival.checked = false;
  } else if (others.length >= Number(menu.dataset.most)) {
    event.preventDefault();
    complain(box.form, `You can choose only ${menu.dataset.most}. Untick another first.`);
  }
}

function askIfEmpty(button, event) {
  const chosen = [...new FormData(button.form)].some(([name, value]) => /^(menu|times):/.test(name) && value && value !== "0");
  // The browser won't send a form that lacks a required choice, and says so itself.
  if (!chosen && button.form.checkValidity() && !event.defaultPrevented && !confirm(button.dataset.ifEmpty)) event.preventDefault();
}

const seenTabs = new Set();

/** A tab that was never opened holds answers that the player hasn't seen. */
function askIfUnseen(button, event) {
  const unseen = [...button.form.querySelectorAll("[data-must-see]")].filter(({ id }) => !seenTabs.has(id));
  const names = unseen.map(({ dataset }) => `“${dataset.mustSee}”`).join(" or ");
  if (names && !event.defaultPrevented && !confirm(`You haven't opened ${names}. Seal what is set there too?`)) event.preventDefault();
}

async function copy(button) {
  const input = button.parentElement.querySelector("input");
  input.select();
  // The clipboard is closed to a page on plain HTTP, as on a club's own network.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

function fillSeats(button) {
  const [first, others] = button.dataset.seats.split(" ");
  document.querySelectorAll("select[data-seat]").forEach((seat, index) => (seat.value = index ? others : first));
  suggestForSeats();
}

/** Until the host chooses, the way of playing follows from whether anyone plays by link. */
function suggestForSeats() {
  const byLink = [...document.querySelectorAll("select[data-seat]")].some((seat) => seat.value === "link");
  for (const group of document.querySelectorAll("[data-by-link]")) {
    const wanted = byLink ? group.dataset.byLink : group.dataset.otherwise;
    for (const option of group.querySelectorAll("input")) option.checked = option.value === wanted;
  }
}

/** A tick that needs an option of another setting chooses that option, and goes when it goes. */
function keepNeeds(form, { target }) {
  target.closest("[data-by-link]")?.removeAttribute("data-by-link");
  for (const row of form.querySelectorAll("[data-needs]")) {
    const [box, other] = [row.querySelector("input"), form.elements[row.dataset.needs]];
    if (target === box && box.checked) {
      other.value = row.dataset.option;
      other[0].closest("[data-by-link]")?.removeAttribute("data-by-link");
    }
    if (other.value !== row.dataset.option) box.checked = false;
  }
}

export function fitControls() {
  keepBudgets();
  // A fold opens below what is on the screen, so it is brought into view.
  on("click", ".screen .fold > summary", (summary) => setTimeout(() => summary.parentElement.scrollIntoView({ block: "nearest" })));
  on("click", "[data-step]", step);
  on("click", "input[type=checkbox]", tick);
  on("click", "[data-if-empty]", askIfEmpty);
  on("change", "[data-tab]", (tab) => seenTabs.add(tab.id));
  on("click", "button[name=then][value=done]", askIfUnseen);
  on("click", "[data-copy]", copy);
  on("click", "[data-seats]", fillSeats);
  on("change", "select[data-seat]", suggestForSeats);
  on("change", "form.setup", keepNeeds);
  on("click", "[data-print-page]", () => print());
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  for (const zone of document.querySelectorAll("[data-own-zone] option")) {
    if (zone.value === timeZone) zone.selected = true;
  }
}
