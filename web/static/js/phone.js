import { h } from "./dom.js";
import { follow, redraw } from "./live.js";
import { hero, position } from "./board.js";
import { account, alerts, lastCall, race } from "./calls.js";
import { cardRow } from "./cards.js";
import { pairing } from "./pairing.js";
import { advice, insights, peek } from "./spectator.js";
import { fold, plural } from "./widgets.js";

let demo = null;

const wholePile = ({ deck, pile }) =>
  pile.length > 1 &&
  h("section.panel",
    fold(`The whole pile: ${plural(pile.length, "card")}, top first`, cardRow(deck, [...pile].reverse())));

follow((view) => {
  // A real table's phones never fetch the demo's camera and sounds.
  if (view.demo && !demo) import("./demo.js").then((module) => ((demo = module), redraw()));
  const stage = view.demo && demo?.stage(view);
  return h(".columns", { class: view.demo ? "demo" : "" },
    h(".stack", { hidden: !stage }, stage),
    h(".stack",
      alerts(view),
      hero(view),
      view.secrets && peek(view),
      position(view),
      lastCall(view),
      view.secrets && advice(view)),
    h(".stack",
      h(".stack", view.secrets && insights(view)),
      !view.demo && race(view),
      !view.demo && pairing(view),
      account(view),
      wholePile(view)));
});
