// Stand-ins for real buttons. They fire on the way down, as a race needs.
import { h } from "./dom.js";

export const tapButton = (label, tap, props = {}) =>
  h("button", {
    type: "button",
    onpointerdown: (event) => event.button === 0 && tap(event),
    onmousedown: (event) => event.preventDefault(), // with the focus, it would take the space bar
    onclick: (event) => event.detail === 0 && tap(event), // by keyboard or screen reader
    ...props,
  }, label);

/** Calls `press(event)` for a key that is not being typed; it returns whether the key was its. */
export function onKey(press) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("select, input:not([type=checkbox], [type=radio])")) return;
    if (event.repeat ? event.code === "Space" && event.target === document.body : press(event)) {
      event.preventDefault();
    }
  });
}
