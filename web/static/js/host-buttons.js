// On a laptop, the host's page stands in for the buttons and the buzzer.
import { h } from "./dom.js";
import { send } from "./api.js";
import { redraw } from "./live.js";
import { BUTTONS, CONTROL } from "./pairing.js";
import { sound } from "./sounds.js";
import { onKey, tapButton } from "./taps.js";
import { panel, tick } from "./widgets.js";

let holdNext = false;

function tap(button, event) {
  send("tap", { button, hold: holdNext || event.shiftKey });
  holdNext = false;
  redraw();
}

onKey((event) => {
  if (!document.getElementById("stand-ins")) return false;
  const digit = /^(?:Digit|Numpad)([1-8])$/.exec(event.code);
  const space = event.code === "Space" && !event.target.closest("button, input, summary");
  if (digit || space) tap(digit ? digit[1] - 1 : CONTROL, event);
  return Boolean(digit || space);
});

// Whatever was last clicked would otherwise keep the space bar, and be pressed again by it.
addEventListener("click", ({ detail }) => {
  if (!detail || !document.getElementById("stand-ins")) return;
  setTimeout(() => document.querySelector(":is(button, summary, [type=checkbox]):focus")?.blur());
});

export function buzz({ host, call, foul, question, race }) {
  if (host.real_buttons) return;
  const needsAttention = foul || question || race?.open;
  sound(call, host.quiet && !needsAttention ? 0 : host.volume);
}

export function standIns(view) {
  if (view.host.real_buttons) return false;
  const standIn = (label, button, props) =>
    tapButton(label, (event) => tap(button, event), { "data-test": `tap-${button}`, ...props });
  return panel("The buttons",
    h("p.quiet", "Keys 1 to 8 are the seats and space is the control button. Shift makes it a long press."),
    h(".arcade", { id: "stand-ins" },
      BUTTONS.map((seat) => standIn(seat + 1, seat, { class: `seat-${seat}` }))),
    standIn("Control", CONTROL),
    tick("Make the next press a long one", holdNext, (on) => (holdNext = on)));
}
