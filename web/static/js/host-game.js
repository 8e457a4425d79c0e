// During a game: steering it, and putting the referee right.
import { h } from "./dom.js";
import { send } from "./api.js";
import { hero, position } from "./board.js";
import { lastCall, race } from "./calls.js";
import { allCards, card, cardChoices, cardOptions } from "./cards.js";
import { standIns } from "./host-buttons.js";
import { blind, byHand } from "./host-entry.js";
import { redraw } from "./live.js";
import { button, field, fold, form, panel, seatOptions, seatOrNull, select, steer } from "./widgets.js";

let mending = null; // the line of the account whose card is being corrected

// Nothing is chosen beforehand, so a slip of the thumb sends nobody home.
const choice = (name, options) => select(name, [["", "Choose…"], ...options], { required: true });

function controls(view) {
  const over = view.phase === "over";
  return h(".row",
    steer("Undo", "undo", { disabled: !view.host.can_undo }),
    steer("Redo", "redo", { disabled: !view.host.can_redo }),
    over ? steer("Rematch", "start", { class: "main" })
      : view.phase === "paused" ? steer("Resume", "resume", { class: "main" })
      : steer("Pause", "pause"));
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

/** Sends what a folded form says, and folds it away once that is accepted. */
const correction = (command, fields) => async (values, sent) => {
  if (!(await send(command, fields(values)))) return;
  sent.reset();
  sent.closest("details").open = false;
  scrollTo(0, 0);
};

function inPlay(view) {
  const stillIn = view.seats.filter(({ player }) => !view.out.includes(player));
  const ofSeat = ({ seat }) => ({ seat: +seat });
  const ofCount = ({ seat, count }) => ({ seat: seatOrNull(seat), count: +count });
  return [
    fold("It is someone else’s turn",
      form("Give the turn", correction("myturn", ofSeat),
        field("Whose turn", choice("seat", seatOptions(stillIn))))),
    fold("A count is wrong",
      form("Set the count", correction("correctcount", ofCount),
        field("Where", select("seat", [["", "The deck"], ...seatOptions(stillIn)])),
        field("Cards really there",
          h("input", { type: "number", name: "count", min: 0, max: 200, required: true, inputmode: "numeric" })))),
    fold("A card is lost",
      form("Play without it", correction("lostcard", ({ card }) => ({ card })),
        field("Lost card", choice("card", cardOptions())))),
    fold("Someone has to leave",
      form("Play without them", correction("dropseat", ofSeat),
        field("Who is leaving", choice("seat", seatOptions(view.seats))))),
    fold("We want to stop",
      h(".row",
        button("Call it a draw", () => send("entermove", { line: "agreed-draw" })),
        button("Set it aside", () =>
          confirm("Set this game aside, unfinished? It can be taken up again until another is started.") && send("steer", { action: "lobby" })))),
  ];
}

export function steering(view) {
  const over = view.phase === "over";
  const mend = panel("Put the referee right", fold("A card was misread", misread(view)), !over && inPlay(view));
  const enter = [!over && byHand(view), standIns(view)];
  return h(".columns.whole",
    // The controls come first, where nothing that the game does can move them under a thumb.
    h(".stack", controls(view), over && steer("Change game or seats", "lobby"),
      hero(view), position(view), lastCall(view)),
    h(".stack", blind(view) ? [enter, mend] : [mend, enter], race(view)));
}
