import { moveOn } from "./replies.js";
import { layOutBoard } from "./board.js";
import { fitControls } from "./controls.js";
import { on } from "./dom.js";
import { keepUp, send } from "./live.js";
import { joinByLink, linkToLastGame, listSeats, rememberSeat } from "./seats.js";

function ifThere(selector, start) {
  const found = document.querySelector(selector);
  if (found) start(found);
}

/** A page of new links can't be shown again, so reloading it leads on to their game. */
function standIn() {
  ifThere("[data-stands-for]", (page) => history.replaceState(null, "", page.dataset.standsFor));
}

on("submit", "form", (form, event) => {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else if (!form.closest("#game")) {
    event.preventDefault();
    moveOn(form).then(standIn);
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
standIn();
ifThere("[data-remember]", (game) => rememberSeat(game.dataset));
ifThere("#last-game", linkToLastGame);
ifThere("#own-games", listSeats);
