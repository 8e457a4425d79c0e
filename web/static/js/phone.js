import { h } from "./dom.js";
import { follow, redraw } from "./live.js";
import { hero, position } from "./board.js";
import { account, alerts, lastCall, race } from "./calls.js";
import { cardRow, game } from "./cards.js";
import { pairing } from "./pairing.js";
import { advice, insights, peek } from "./spectator.js";
import { fold, plural } from "./widgets.js";

let demo = null;

const wholePile = ({ deck, pile }) =>
  pile.length > 1 &&
  h("section.panel",
    fold(`The whole pile: ${plural(pile.length, "card")}, top first`, cardRow(deck, [...pile].reverse())));

const afterwards = (view) =>
  view.phase === "over" && h("a.button.main", { href: "/games#latest" }, "Step through this game");

follow((view) => {
  // A real table's phones never fetch the demo's camera and sounds.
  if (view.demo && !demo) import("./demo.js").then((module) => ((demo = module), redraw()));
  const stage = view.demo && demo?.stage(view);
  // Whoever has just been knocked out wants the way to pair, without looking for it.
  const beckon = game.knocks_out && view.out.length > 0 && view.phase !== "over"
    && view.you.seat === null && !view.demo;
  // A spectator has nothing to do but race, and would rather hear what has just happened.
  const prompt = view.secrets && !view.race?.open ? view.call?.say : view.prompt;
  const table = view.demo ? [lastCall(view), position(view)] : [position(view), lastCall(view)];
  return h(".columns", { class: view.demo ? "demo" : "" },
    h(".stack", { hidden: !stage }, stage),
    h(".stack",
      alerts(view),
      view.secrets && peek(view),
      hero({ ...view, prompt }),
      afterwards(view),
      view.demo && demo?.invitation(view),
      beckon && h("a.comeback", { href: "#pairing" }, "Knocked out? Pair this phone to see the deck."),
      view.secrets ? [advice(view), insights(view)] : table),
    h(".stack",
      h(".stack", view.secrets && table),
      !view.demo && race(view),
      !view.demo && h("div", { id: "pairing" }, pairing(view)),
      account(view),
      wholePile(view)));
});
