// During a game: steering it, and putting the referee right.
import { h } from "./dom.js";
import { send } from "./api.js";
import { hero, position } from "./board.js";
import { lastCall, race } from "./calls.js";
import { cardOptions } from "./cards.js";
import { button, field, fold, form, panel, select } from "./widgets.js";

const steer = (label, action, props) => button(label, () => send("steer", { action }), props);
const seatOrNull = (value) => (value === "" ? null : +value);
const number = (name, min, max, value) =>
  h("input", { type: "number", name, min, max, value, required: true, inputmode: "numeric" });

function controls(view) {
  const over = view.phase === "over";
  const leave = () =>
    (over || confirm("Set this game aside, unfinished?")) && send("steer", { action: "lobby" });
  return panel("Steer the game",
    h(".row",
      steer("Undo", "undo", { disabled: !view.host.can_undo }),
      steer("Redo", "redo", { disabled: !view.host.can_redo }),
      over ? steer("Rematch", "start", { class: "main" })
        : view.phase === "paused" ? steer("Resume", "resume", { class: "main" })
        : steer("Pause", "pause")),
    button(over ? "Change game or seats" : "Set this game aside", leave));
}

function byHand(view, seats) {
  const enterCard = ({ card, copies, seat }) =>
    send("entercard", { card, copies: +copies, seat: seatOrNull(seat) });
  const enterMove = async ({ line }, sent) => (await send("entermove", { line })) && sent.reset();
  const drawer = view.seats.find((seat) => seat.player === view.turn);
  return panel("Enter by hand",
    form("Play it", enterCard,
      field("Card", select("card", cardOptions())),
      field("Copies", number("copies", 1, 8, 1)),
      field("Button tapped with it", select("seat", [["", "None"], ...seats]))),
    drawer && button(`${drawer.name} draws`, () => send("entermove", { line: `${drawer.player} draws` })),
    fold("Any other move",
      h("p.quiet", `Write it as in a game record. The players are ${view.seats.map((s) => s.player).join(", ")}.`),
      form("Enter", enterMove,
        field("Move", h("input", {
          name: "line",
          maxlength: 200,
          required: true,
          autocapitalize: "none",
          placeholder: `${view.seats[0].player} passes`,
        })))));
}

// Keyed by the newest line, so that the choice of line cannot shift under the host's finger.
function misread(view) {
  const read = view.account.filter((line) => line.card).reverse();
  if (!read.length) return h("p.quiet", "No card has been played yet.");
  return form("Correct the card", ({ step, card }) => send("correctcard", { step: +step, card }),
    field("This play", select("step", read.map(({ step, say }) => [step, say]), { key: read[0].step })),
    field("Was really", select("card", cardOptions())));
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
        field("Who is leaving", select("seat", seats)))));

export function steering(view) {
  const seats = view.seats.map(({ seat, name }) => [seat, name]);
  return [
    h(".stack", hero(view), position(view), lastCall(view)),
    controls(view),
    corrections(view, seats),
    view.phase !== "over" && byHand(view, seats),
    race(view),
  ];
}
