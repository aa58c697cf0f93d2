// Controls that HTML lacks.

import { on } from "./dom.js";

function step(button) {
  const input = button.parentElement.querySelector("input");
  const menu = button.closest("[data-most]");
  const picked = [...menu.querySelectorAll("input")].reduce((sum, each) => sum + Number(each.value), 0);
  const by = Number(button.dataset.step);
  if (by > 0 && picked >= Number(menu.dataset.most)) return;
  input.stepUp(by);
  input.dispatchEvent(new Event("change", { bubbles: true }));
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
}

function reply(button) {
  const { elements } = document.getElementById("write");
  const parties = JSON.parse(button.dataset.replyTo);
  for (const box of elements.to) box.checked = parties.includes(box.value);
  elements.text.focus();
}

export function fitControls() {
  on("click", "[data-step]", step);
  on("click", "[data-copy]", copy);
  on("click", "[data-reply-to]", reply);
  on("click", "[data-seats]", fillSeats);
  on("click", "[data-print-page]", () => print());
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  for (const zone of document.querySelectorAll("[data-own-zone] option")) {
    if (zone.value === timeZone) zone.selected = true;
  }
}
