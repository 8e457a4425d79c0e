import { h } from "./dom.js";
import { send } from "./api.js";
import { follow, redraw } from "./live.js";
import { alerts, lastCall } from "./calls.js";
import { boxTab, cameraTab } from "./host-box.js";
import { buzz, standIns } from "./host-buttons.js";
import { decksTab } from "./host-decks.js";
import { startCard } from "./host-entry.js";
import { steering } from "./host-game.js";
import { setUp } from "./host-setup.js";
import { joinCode } from "./join.js";
import { CONTROL, claimStatus } from "./pairing.js";
import { button, llama } from "./widgets.js";

function gameTab(view) {
  if (view.awaits_start_card) return startCard(view);
  if (view.phase !== "lobby") return steering(view);
  return [setUp(view), lastCall(view), standIns(view), joinCode()];
}

const TABS = {
  game: ["Game", gameTab],
  camera: ["Camera", cameraTab],
  decks: ["Decks", decksTab],
  box: ["Box", boxTab],
};

const becomeHost = (view) =>
  h("section.panel.centred",
    h(".portrait", llama("referee")),
    h("h2", "Be the host"),
    h("p", "The host picks the game and puts the referee right, and sees no hidden cards."),
    view.demo
      ? h("p.quiet", "The bots run the demo’s table. Start ", h("code", "referee run"), " to host one of your own.")
      : [
        button("Make this phone the host", () => send("claim", { button: CONTROL }), { class: "main" }),
        claimStatus(view),
        h("p.quiet", "You will be asked to hold the box’s control button. On a laptop, open the host link printed in the terminal instead."),
      ]);

addEventListener("hashchange", redraw);

follow((whole) => {
  // The host's page is passed around, so it shows no secret even to a host who is out.
  const view = { ...whole, secrets: null };
  if (!view.host) return becomeHost(view);
  buzz(view);
  const open = Object.keys(TABS).find((name) => `#${name}` === location.hash) ?? "game";
  const asking = view.host.onlookers.filter(({ admitted }) => !admitted);
  return h(".stack",
    h("nav.tabs", { "aria-label": "Host" }, Object.entries(TABS).map(([name, [label]]) =>
      h("a", { href: `#${name}`, "aria-current": name === open ? "page" : null }, label))),
    alerts(view),
    h(".alerts", asking.map(({ number, name }) =>
      h(".comeback.spread", h("p", h("b", name), " asks to see the hidden cards."),
        button("Admit", () => send("admit", { onlooker: number }), { "aria-label": `Admit ${name}` })))),
    h(".mosaic", { key: `${open} ${view.phase === "lobby"}` }, TABS[open][1](view)));
});
