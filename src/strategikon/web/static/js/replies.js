// What the server answers to a form. A refusal is shown in the form, so that nothing typed is lost.

import { element } from "./dom.js";

export const UNREACHABLE = "The server can't be reached, so that was not saved.";

export async function pageFrom(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export function complain(form, words) {
  form.querySelector(".problem")?.remove();
  const problem = element("p", { className: "problem", role: "alert" }, words);
  form.append(problem);
  for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  problem.scrollIntoView({ block: "nearest" });
}

export async function refusalIn(response) {
  return (await pageFrom(response)).getElementById("refusal")?.textContent ?? `The server answered ${response.status}.`;
}

/** For a form outside any game, whose answer is another page. */
export async function moveOn(form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body: new FormData(form) });
    if (!response.ok) {
      complain(form, await refusalIn(response));
    } else if (response.redirected) {
      location.assign(response.url);
    } else {
      const page = await pageFrom(response);
      document.title = page.title;
      document.body.replaceWith(page.body);
      scrollTo(0, 0);
    }
  } catch {
    complain(form, UNREACHABLE);
  }
  form.ariaBusy = null;
}
