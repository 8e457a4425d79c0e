// The camera's aim, and the box's health, sound and power.
import { h } from "./dom.js";
import { send } from "./api.js";
import { camera } from "./camera.js";
import { joinCode } from "./join.js";
import { restock, shelved } from "./shelf.js";
import { button, field, listed, panel, tick } from "./widgets.js";

const LIGHT_CHECKS = {
  dark: ["Bright enough", "Too dark: add a lamp."],
  glare: ["No glare", "Glare: move the lamp to one side."],
  blur: ["In focus", "Blurred: wipe the lens, or raise the camera."],
  small: ["Cards large enough", "Cards look small: lower the camera."],
};

const MARKS = { good: ["✓", "Fine:"], bad: ["!", "Problem:"], absent: ["–", "Optional:"] };
const marked = (kind, say) =>
  h("li", { class: kind },
    h("b", { role: "img", "aria-label": MARKS[kind][1] }, MARKS[kind][0]), h("span", say));
const check = (good, say) => marked(good ? "good" : "bad", say);

const NO_CAMERA = "There is no camera. The buttons still judge races, and you can enter cards by hand.";

export function cameraTab({ host }) {
  if (!host.camera) return panel("Aim the camera", h("p", NO_CAMERA));
  const { working, say, problems } = host.camera;
  return [
    panel("Aim the camera", camera(), h("p.quiet", "Get the deck and the pile in the picture, seen from above.")),
    panel("Light check",
      h("ul.checks", { "data-test": "light-check" },
        check(working && !problems.length, say),
        working && Object.entries(LIGHT_CHECKS).map(([problem, [fine, cure]]) =>
          problems.includes(problem) ? check(false, cure) : check(true, fine)))),
  ];
}

export function boxTab(view) {
  const { volume, quiet, voice, camera: eye, real_buttons, onlookers, can_shut_down } = view.host;
  const sound = (change) => send("sound", { volume, quiet, voice, ...change });
  const watching = onlookers.filter(({ admitted }) => admitted).map(({ name }) => name);
  const shutDown = () =>
    confirm("Shut the box down? A game in progress carries on at the next start.") && send("shutdown");
  return [
    panel("Health",
      h("ul.checks", { "data-test": "health" },
        check(Boolean(eye?.working), eye?.say ?? NO_CAMERA),
        check(true, real_buttons ? "The buttons are wired." : "Keys stand in for the buttons."),
        view.troubles.filter((say) => say !== eye?.say).map((say) => check(false, say)),
        shelved("/api/health")?.map(({ status, say, cure }) =>
          marked({ ok: "good", absent: "absent" }[status] ?? "bad", `${say} ${cure}`))),
      button("Check again", restock),
      watching.length > 0 && h("p", `Seeing hidden cards: ${listed(watching)}.`)),
    panel("Sound",
      field("Volume", h("input", {
        type: "range", min: 0, max: 1, step: 0.05, value: volume,
        onchange: (event) => sound({ volume: +event.target.value }),
      })),
      tick("Quiet: sound only what needs attention", quiet, (on) => sound({ quiet: on })),
      tick("Speak the calls", voice, (on) => sound({ voice: on }))),
    joinCode(h("a", { href: "/join.svg", download: "join.svg" }, "Save the code to print")),
    can_shut_down &&
      panel("Power",
        h("p.quiet", "Wait for the Pi’s green light to stop before you pull the plug."),
        button("Shut down", shutDown, { class: "grave" })),
  ];
}
