// Brings the page up to date with the server's, and leaves alone whatever the player is in the middle of.

const LIVE = ["checked", "selected", "value"]; // attributes that a control stops following once it is touched
// What the server last said of each `details`, since the player's own opening changes the attribute too.
const saidOpen = new WeakMap();

export function noteFolds(root) {
  for (const fold of root.querySelectorAll("details")) {
    if (!saidOpen.has(fold)) saidOpen.set(fold, fold.open);
  }
}

export function morph(old, fresh) {
  if (old.dataset.fingerprint) {
    if (old.dataset.fingerprint !== fresh.dataset.fingerprint) old.replaceChildren(...fresh.childNodes);
    old.dataset.fingerprint = fresh.dataset.fingerprint;
  } else if (!("scripted" in old.dataset)) {
    if (old.tagName !== "DETAILS" && old.isEqualNode(fresh)) return;
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

function morphAttributes(old, fresh) {
  if (old.tagName === "DETAILS") {
    const said = fresh.open;
    if (said === saidOpen.get(old)) fresh.open = old.open;
    saidOpen.set(old, said);
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (LIVE.includes(name)) old[name] = name === "value" ? (value ?? "") : value !== null;
  }
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.children) spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  const pairs = [...fresh.childNodes].map((node) => [node.tagName && spare.get(keyOf(node))?.shift(), node]);
  const kept = new Set(pairs.map(([match]) => match));
  const problem = old.querySelector(":scope > .problem");
  for (const node of [...old.childNodes]) {
    if (!kept.has(node)) node.remove();
  }
  // What is kept stays where it is if it can, since moving an element takes the focus from it.
  let place = old.firstChild;
  for (const [match, node] of pairs) {
    if (match && match === place) place = place.nextSibling;
    else old.insertBefore(match || node, place);
    if (match) morph(match, node);
  }
  if (problem) old.append(problem);
}

function keyOf(node) {
  return [node.tagName, node.getAttribute("id"), node.getAttribute("name"), node.classList[0]].join();
}
