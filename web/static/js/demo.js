// The demo's half of the page: the camera's picture, and a button for the visitor to slap.
import { h } from "./dom.js";
import { send } from "./api.js";
import { race } from "./calls.js";
import { camera } from "./camera.js";
import { game } from "./cards.js";
import { redraw } from "./live.js";
import { seatPicker } from "./pairing.js";
import { mute, muted, sound } from "./sounds.js";
import { onKey, tapButton } from "./taps.js";
import { button, panel, tick } from "./widgets.js";

let seat = null;
const slap = () => send("tap", { button: seat });

onKey((event) => {
  const mine = event.code === "Space" && seat !== null && !event.target.closest("input, summary");
  if (mine) slap();
  return mine;
});
// Left alone, releasing the space bar would also click whichever seat has the focus.
addEventListener("keyup", (event) => {
  if (event.code === "Space" && seat !== null && event.target.closest("button")) event.preventDefault();
});

/** The way to the spectator's page, which a visitor would otherwise reach only by bad luck. */
export function invitation(view) {
  const fallen = view.seats.find(({ player }) => view.out.includes(player));
  return game.knocks_out && fallen && view.phase !== "over" && !view.secrets &&
    button(`${fallen.name} is out. Take that seat, and see the deck`,
      () => send("claim", { button: fallen.seat }), { class: "main", "data-test": "spectate" });
}

export function stage(view) {
  seat = view.you.seat;
  sound(view.call);
  const racing = view.race?.open;
  return [
    h("section.panel.stage",
      h(".spread", h("h2", "What the camera sees"),
        tick("Buzzer", !muted, (on) => (mute(!on), redraw()), { title: "Sounds after your first click" })),
      camera()),
    game.has_races && panel(seat === null ? "Take a seat, and race the bots" : "Slap when Smash it! lands",
      h(".slap-row",
        seatPicker(view, [seat]),
        seat !== null &&
          tapButton(["SLAP", h("small", racing ? "now!" : "or space")], slap, {
            class: `slap ${racing ? "now" : ""}`,
            "data-test": "slap",
          }))),
    race(view),
  ];
}
