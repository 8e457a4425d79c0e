// Play entered by hand: all of it when there is no camera.
import { h } from "./dom.js";
import { send } from "./api.js";
import { allCards, cardChoices } from "./cards.js";
import { button, field, fold, form, listed, seatOptions, seatOrNull, select, steer } from "./widgets.js";

const COPIES = [1, 2, 3, 4, 5, 6, 7, 8];

export const blind = (view) => !view.host.camera?.working;

async function enterCard(card) {
  const extras = document.getElementById("entering");
  const { copies, seat } = Object.fromEntries(new FormData(extras));
  if (await send("entercard", { card, copies: +copies, seat: seatOrNull(seat) })) extras.reset();
}

const enterMove = async ({ line }, sent) => (await send("entermove", { line })) && sent.reset();

// It stays in sight, however far down the cards go.
const nextMove = ({ call, prompt, host, race }) =>
  h(".next-move", { "data-test": "next-move" },
    h(".spread",
      h("p", call && !call.say.endsWith(prompt) && h("small", call.say), h("b", prompt)),
      steer("Undo", "undo", { disabled: !host.can_undo, "aria-label": "Undo the last move" })),
    h(".offers", !race?.open && host.offers.map(({ line, say }) =>
      button(say.replace(/\.$/, ""), () => send("entermove", { line })))));

export function byHand(view) {
  const players = view.seats.map(({ player }) => player);
  return h("section.panel.by-hand", h("h2", "Enter by hand"),
    nextMove(view),
    h("details.fold", { open: blind(view) }, h("summary", "A card was played"),
      h(".stack",
        h("form.fields", { id: "entering" },
          field("How many", select("copies", COPIES.map((n) => [n, n]))),
          field("Who tapped", select("seat", [["", "Nobody"], ...seatOptions(view.seats)]))),
        cardChoices(view.deck, allCards(), enterCard))),
    blind(view) && button("The pile was cleared away", () => send("clearpile")),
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

export const startCard = (view) =>
  h("section.panel.whole",
    h(".spread", h("h2", "Which card starts the pile?"), steer("Back", "lobby")),
    !blind(view) && h("p.quiet", "Turn it up under the camera, or pick it here."),
    cardChoices(view.deck, allCards(), (card) => send("entercard", { card })));
