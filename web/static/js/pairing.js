// Making this phone a seat's, and what it may do once it is.
import { h } from "./dom.js";
import { send, toast } from "./api.js";
import { game } from "./cards.js";
import { button, field, fold, form, llama, panel } from "./widgets.js";

export const BUTTONS = [0, 1, 2, 3, 4, 5, 6, 7];
export const CONTROL = 8;

const betweenGames = ({ phase }) => phase === "lobby" || phase === "over";

export const claimStatus = ({ you }) =>
  h("p.claim", { role: "status", class: you.claiming === null ? "" : "held-now", "data-test": "claim" },
    you.say);

/** One button a seat: all eight between games, and those playing during one. */
export function seatPicker(view, pressed, onpick = (seat) => send("claim", { button: seat })) {
  const seats = betweenGames(view) && !view.demo ? BUTTONS : view.seats.map(({ seat }) => seat);
  return h(".seat-picker", seats.map((seat) => {
    const name = view.seats.find((each) => each.seat === seat)?.name ?? `Seat ${seat + 1}`;
    return button([llama(seat), h("span", name)], () => onpick(seat), {
      class: `seat-${seat}`,
      "aria-pressed": pressed.includes(seat),
      "data-test": `seat-${seat}`,
    });
  }));
}

const nameField = (label, value) =>
  field(label, h("input", {
    name: "name", value, maxlength: 20, required: true, autocomplete: "off",
    onfocus: ({ target }) => target.select(),
  }));

function mine(view) {
  const { seat } = view.you;
  const me = view.seats.find((each) => each.seat === seat);
  const between = betweenGames(view);
  const mayClaimTurn = me && !between && me.player !== view.turn && !view.out.includes(me.player);
  const rename = async ({ name }) =>
    (await send("rename", { seat, name })) && view.phase === "over" && toast("Saved for the next game.");
  return panel(me ? `You are ${me.name}` : `This is button ${seat + 1}’s phone`,
    claimStatus(view),
    me && between && form("Save", rename, nameField("Your name", me.name)),
    mayClaimTurn && button("It is my turn", () => send("myturn", { seat })),
    fold("Change seats", seatPicker(view, [view.you.claiming])));
}

const onlooking = () =>
  fold("Only watching?",
    h("p.quiet", "The host can let you see hidden cards. The table is told."),
    form("Ask the host", ({ name }) => send("asktowatch", { name }), nameField("Your name", "")));

export function pairing(view) {
  if (view.you.seat !== null) return mine(view);
  return panel("Which llama are you?",
    h("p.quiet", "Pick your seat, then hold its button. ", game.knocks_out
      ? "If you are knocked out, this phone shows you the deck."
      : "This phone can then answer the referee’s questions."),
    seatPicker(view, [view.you.claiming]),
    claimStatus(view),
    !betweenGames(view) && !game.knocks_out && !view.secrets && !view.you.host && onlooking());
}
