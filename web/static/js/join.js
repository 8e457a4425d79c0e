import { h } from "./dom.js";
import { shelved } from "./shelf.js";

export function joinCode(...more) {
  const join = shelved("/api/join");
  return join &&
    h("section.panel.join",
      h("img", { src: "/join.svg", alt: `QR code for ${join.url}`, width: 120, height: 120 }),
      h(".stack",
        h("h2", "Join with your phone"),
        h("p", h("b", { "data-test": "join-url" }, join.url)),
        h("p.quiet",
          join.shared ? "Same Wi-Fi, nothing to install." : "The box is listening to this computer only."),
        ...more));
}
