// Counts down what a screen may spend, as its choices are ticked. The server's rules still decide.

import { on } from "./dom.js";

const ANY = "*";

const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);
const count = (input) => (input.type === "number" ? Number(input.value) : Number(input.checked));

/** What is left after some costs, or null if they are too much. It pays as `bill_for` does in the rules. */
export function leftAfter({ purse, limits, coin, rate }, costs) {
  const left = { ...Object.fromEntries(purse), ...limits };
  const goods = purse.map(([name]) => name).filter((name) => name !== coin);
  const takeMostPlentiful = (units) => {
    for (let taken = 0; taken < units; taken += 1) {
      left[goods.reduce((most, name) => (left[name] > left[most] ? name : most))] -= 1;
    }
  };
  for (const [name, amount] of costs.flatMap(Object.entries)) {
    if (name !== ANY) left[name] -= amount;
  }
  takeMostPlentiful(total(costs.map((cost) => cost[ANY] ?? 0)));
  if (rate) {
    const short = total(goods.map((name) => Math.max(0, -left[name])));
    for (const name of goods) left[name] = Math.max(0, left[name]);
    const traded = Math.min(short, Math.floor(total(goods.map((name) => left[name])) / rate));
    takeMostPlentiful(traded * rate);
    left[coin] -= short - traded;
  }
  return Object.values(left).every((amount) => amount >= 0) ? left : null;
}

function costsOf(inputs) {
  return inputs.flatMap((input) => Array(Math.max(0, Math.min(count(input) | 0, 999))).fill(JSON.parse(input.dataset.cost)));
}

function spending(purse) {
  const screen = purse.closest(".screen");
  const budget = JSON.parse(purse.dataset.budget);
  const inputs = [...screen.querySelectorAll("[data-cost]")];
  const chosen = costsOf(inputs);
  const left = leftAfter(budget, chosen);
  const unspent = budget.spend_all && left && budget.purse.some(([name]) => left[name]);
  return { screen, budget, inputs, chosen, left, unspent };
}

/** Whether a form has something left that must be spent. */
export function isUnfinished(form) {
  return [...form.querySelectorAll("[data-budget]")].some((purse) => spending(purse).unspent);
}

function recount(purse) {
  const { screen, budget, inputs, chosen, left, unspent } = spending(purse);
  purse.classList.add("counting");
  for (const figure of purse.querySelectorAll("[data-left]")) figure.textContent = left?.[figure.dataset.left] ?? "not enough";
  for (const input of inputs) {
    const kept = inputs.filter((other) => input.type !== "radio" || other.name !== input.name);
    const cost = JSON.parse(input.dataset.cost);
    const saves = total(Object.values(cost)) < 0; // it may take several savings to clear a debt
    const tooDear = !saves && !leftAfter(budget, [...costsOf(kept), cost]);
    if (input.type === "number") input.nextElementSibling.disabled = tooDear;
    else input.disabled = tooDear && !input.checked;
  }
  for (const button of screen.querySelectorAll("[data-spends]")) button.disabled = !chosen.length || !left || unspent;
  for (const button of screen.querySelectorAll(".spends-nothing")) button.disabled = chosen.length > 0;
}

export function keepBudgets() {
  const recountAll = () => document.querySelectorAll("[data-budget]").forEach(recount);
  on("change", ".screen", recountAll);
  on("reset", ".screen", () => setTimeout(recountAll)); // the event comes before the form is reset
  document.addEventListener("shown", recountAll);
  recountAll();
}
