// During a game: steering it, and putting the referee right.
import { h } from "./dom.js";
import { send } from "./api.js";
import { hero, menace, position } from "./board.js";
import { lastCall, race } from "./calls.js";
import { allCards, card, cardChoices, cardOptions } from "./cards.js";
import { standIns } from "./host-buttons.js";
import { redraw } from "./live.js";
import { button, field, fold, form, listed, panel, select } from "./widgets.js";

let mending = null; // the line of the account whose card is being corrected

const steer = (label, action, props) => button(label, () => send("steer", { action }), props);
const seatOrNull = (value) => (value === "" ? null : +value);
const number = (name, min, max, value) =>
  h("input", { type: "number", name, min, max, value, required: true, inputmode: "numeric" });

function controls(view) {
  const over = view.phase === "over";
  return h(".row",
    steer("Undo", "undo", { disabled: !view.host.can_undo }),
    steer("Redo", "redo", { disabled: !view.host.can_redo }),
    over ? steer("Rematch", "start", { class: "main" })
      : view.phase === "paused" ? steer("Resume", "resume", { class: "main" })
      : steer("Pause", "pause"));
}

function leave(view) {
  if (view.phase === "over") return steer("Change game or seats", "lobby");
  const sure = () => confirm("Set this game aside, unfinished?");
  return button("Set this game aside", () => sure() && send("steer", { action: "lobby" }));
}

function byHand(view, seats) {
  const enterCard = async (card) => {
    const extras = document.getElementById("entering");
    const { copies, seat } = Object.fromEntries(new FormData(extras));
    if (await send("entercard", { card, copies: +copies, seat: seatOrNull(seat) })) extras.reset();
  };
  const enterMove = async ({ line }, sent) => (await send("entermove", { line })) && sent.reset();
  const drawer = view.seats.find((seat) => seat.player === view.turn);
  const players = view.seats.map(({ player }) => player);
  return panel("Enter by hand",
    drawer && menace(view) &&
      button(`${drawer.name} draws`, () => send("entermove", { line: `${drawer.player} draws` })),
    fold("A card was played",
      h("form.fields", { id: "entering" },
        field("How many", select("copies", [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [n, n]))),
        field("Who tapped", select("seat", [["", "Nobody"], ...seats]))),
      cardChoices(view.deck, allCards(), enterCard)),
    fold("Any other move",
      h("p.quiet", `Write it as in a game record. The players are ${listed(players)}.`),
      form("Enter", enterMove,
        field("Move", h("input", {
          name: "line",
          maxlength: 200,
          required: true,
          autocapitalize: "none",
          placeholder: `${players[0]} passes`,
        })))));
}

function misread(view) {
  const read = view.account.filter((line) => line.card).slice(-8).reverse();
  if (!read.length) return h("p.quiet", "No card has been played yet.");
  const correct = async (card) => {
    const { step } = mending;
    mending = null;
    await send("correctcard", { step, card });
    redraw();
  };
  const pick = (line) => ((mending = line), redraw());
  if (mending) {
    return [h(".spread", h("p", h("b", mending.say), " Which card was it really?"),
      button("Back", () => pick(null))), cardChoices(view.deck, allCards(), correct)];
  }
  return read.map((line) =>
    button([card(view.deck, line.card, { "aria-hidden": true }), h("span", line.say)],
      () => pick(line), { class: "play" }));
}

const corrections = (view, seats) =>
  panel("Put the referee right",
    fold("A card was misread", misread(view)),
    fold("It is someone else’s turn",
      form("Give the turn", ({ seat }) => send("myturn", { seat: +seat }),
        field("Whose turn", select("seat", seats)))),
    fold("A count is wrong",
      form("Set the count",
        ({ seat, count }) => send("correctcount", { seat: seatOrNull(seat), count: +count }),
        field("Where", select("seat", [["", "The deck"], ...seats])),
        field("Cards really there", number("count", 0, 200)))),
    fold("A card is lost",
      form("Play without it", ({ card }) => send("lostcard", { card }),
        field("Lost card", select("card", cardOptions())))),
    fold("Someone has to leave",
      form("Play without them", ({ seat }) => send("dropseat", { seat: +seat }),
        field("Who is leaving", select("seat", seats)))),
    leave(view));

export const startCard = (view) =>
  h("section.panel.whole",
    h(".spread", h("h2", "Which card starts the pile?"), steer("Back", "lobby")),
    h("p.quiet", "Turn it up under the camera, or pick it here."),
    cardChoices(view.deck, allCards(), (card) => send("entercard", { card })));

export function steering(view) {
  const seats = view.seats.map(({ seat, name }) => [seat, name]);
  return h(".columns.whole",
    // The controls come first, where nothing that the game does can move them under a thumb.
    h(".stack", controls(view), hero(view), position(view), lastCall(view)),
    h(".stack",
      corrections(view, seats),
      view.phase !== "over" && byHand(view, seats),
      standIns(view),
      race(view)));
}
