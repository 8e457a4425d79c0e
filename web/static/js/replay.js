// Steps through a past game, with what the box knew turned face up.
import { h, render } from "./dom.js";
import { get } from "./api.js";
import { hero, position } from "./board.js";
import { lastCall, race } from "./calls.js";
import { learnGame } from "./cards.js";
import { holdings, peek } from "./spectator.js";
import { onKey } from "./taps.js";
import { button, fold, panel } from "./widgets.js";

const path = `/api${location.pathname}`;
let story, view, wanted, shown, fetching;

// One request at a time, always for the newest wish, so that dragging the slider stays light.
async function go(step) {
  wanted = Math.max(0, Math.min(story.steps.length - 1, step));
  if (fetching) return;
  fetching = true;
  while (shown !== wanted) {
    const asked = wanted;
    const found = await get(`${path}/steps/${asked}`);
    if (!found) break;
    [view, shown] = [found, asked];
    history.replaceState(null, "", `#${shown}`);
    render(document.getElementById("app"), page());
    render(document.getElementById("spoken"), story.steps[shown]);
  }
  fetching = false;
}

const stepper = () =>
  h("section.panel.stepper", { "aria-label": "Step through the game" },
    button("‹", () => go(wanted - 1), { "aria-label": "Step back" }),
    h("label", h("small", `Step ${shown} of ${story.steps.length - 1}`),
      h("input", {
        type: "range", min: 0, max: story.steps.length - 1, value: wanted,
        oninput: (event) => go(+event.target.value),
      })),
    button("›", () => go(wanted + 1), { "aria-label": "Step forward", class: "main" }));

const page = () =>
  h(".stack",
    stepper(),
    h(".columns",
      h(".stack", lastCall(view), race(view, "The race"),
        view.phase === "over" ? hero(view) : view.secrets.top && peek(view, "Hidden from the players"),
        position(view)),
      h(".stack",
        holdings(view),
        panel("The whole game",
          fold("Jump to a moment", h("ol.moments", story.steps.map((say, step) =>
            h("li", h("a", { href: `#${step}`, "aria-current": step === shown ? "step" : null }, say))))),
          h("a.button", { href: `${path}/record`, download: true }, "Download its record")))));

async function open() {
  story = await get(path);
  if (!story) return render(document.getElementById("app"), h("a", { href: "/games" }, "See the games played"));
  await learnGame(story);
  onKey(({ key }) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (stride) go(wanted + stride);
    return Boolean(stride);
  });
  const goToHash = () => (go(parseInt(location.hash.slice(1)) || 0), scrollTo(0, 0));
  addEventListener("hashchange", goToHash);
  goToHash();
}
open();
