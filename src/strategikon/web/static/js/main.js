import { layOutBoard } from "./board.js";
import { fitControls } from "./controls.js";
import { on } from "./dom.js";
import { keepUp, send } from "./live.js";
import { joinByLink, listSeats, rememberSeat } from "./seats.js";

function ifThere(selector, start) {
  const found = document.querySelector(selector);
  if (found) start(found);
}

on("submit", "form", (form, event) => {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (!("leaves" in form.dataset)) {
    event.preventDefault();
    send(form, event.submitter);
  }
});

fitControls();
ifThere("#game", keepUp);
ifThere("#map", layOutBoard);
ifThere("#join", (form) => {
  joinByLink(form);
  addEventListener("hashchange", () => joinByLink(form));
});
// A page that answers a form would send it again if it were reloaded.
ifThere("[data-stands-for]", (page) => history.replaceState(null, "", page.dataset.standsFor));
ifThere("[data-remember]", (game) => rememberSeat(game.dataset));
ifThere("#own-games", listSeats);
document.documentElement.dataset.ready = "";
