import { h } from "./dom.js";
import { send } from "./api.js";

export const panel = (title, ...children) => h("section.panel", h("h2", title), ...children);

export const fold = (title, ...children) =>
  h("details.fold", h("summary", title), h(".stack", ...children));

export const button = (label, onclick, props = {}) =>
  h("button", { type: "button", onclick, ...props }, label);

export const steer = (label, action, props) => button(label, () => send("steer", { action }), props);

export const field = (label, control) => h("label.field", h("span", label), control);

/** `options` are [value, label] pairs. */
export const select = (name, options, props = {}) =>
  h("select", { name, ...props }, options.map(([value, label]) => h("option", { value }, label)));

export const seatOptions = (seats) => seats.map(({ seat, name }) => [seat, name]);
export const seatOrNull = (value) => (value === "" ? null : +value);

export const tick = (label, checked, onchange, props = {}) =>
  h("label.tick",
    h("input", { type: "checkbox", checked, onchange: (e) => onchange(e.target.checked), ...props }),
    h("span", label));

/** Calls `submit` with the form's values by name. */
export function form(label, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)), event.target);
  };
  return h("form.fields", { onsubmit }, ...children, h("button.main", label));
}

export const bar = (share) =>
  h("span.bar", { "aria-hidden": true }, h("i", { style: `width:${(share * 100).toFixed(1)}%` }));

/** A seat's llama. Moods: awake, asleep, spying, cross, crowned. */
export const llama = (seat, mood = "awake") =>
  h("svg.llama", { class: `seat-${seat}`, viewBox: "0 0 100 100", "aria-hidden": true },
    h("use", { href: "#llama" }), h("use", { href: `#${mood}` }));

/** Never rounds a possibility to "0%", nor a doubt to "100%". */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
