// Teaching, editing, sharing and printing decks.
import { h } from "./dom.js";
import { get, post, send, toast } from "./api.js";
import { camera } from "./camera.js";
import { card, game, title } from "./cards.js";
import { redraw } from "./live.js";
import { allDecks, allGames, restock, shelved } from "./shelf.js";
import { bar, button, field, form, panel, select } from "./widgets.js";

const LONGEST_COST = 3;
let editing = null;
let teaching = null; // the game whose cards the lesson asks for, or is about to

const pathOf = (deck) => `/api/decks/${encodeURIComponent(deck)}`;
const gameNamed = (name) => allGames().find((each) => each.name === name) ?? game;
const edit = (deck) => ((editing = deck), restock());
const gameField = (chosen, props) =>
  field("Game", select("game", allGames().map(({ name, title }) => [name, title]),
    { key: allGames().length, value: chosen, ...props }));

// A bought deck's attacks need not have our numbers, so its cards go by colour and number.
const called = (name, rules) => title(name, rules.colours.length ? {} : rules);

function teach(deck, gameName, cards = []) {
  teaching = gameName;
  editing = null;
  send("teach", { deck, game: gameName, cards });
}

/** The game's cards, in the colours typed. */
function inColours(rules, typed) {
  const colours = new Set(typed.toLowerCase().replaceAll(" ", "").split(",").filter(Boolean));
  const names = Object.keys(rules.titles);
  const inColour = (colour) => names.filter((name) => name.startsWith(`${colour}-`));
  const [first] = rules.colours;
  const coloured = rules.colours.flatMap(inColour);
  return [
    ...[...colours].flatMap((colour) => inColour(first).map((name) => name.replace(first, colour))),
    ...names.filter((name) => !coloured.includes(name)),
  ];
}

function teachForm(view) {
  const rules = gameNamed(teaching ?? view.game);
  const start = ({ deck, colours }) => teach(deck, rules.name, colours && inColours(rules, colours));
  return form("Start teaching", start,
    field("Name for the deck", h("input", { name: "deck", maxlength: 60, required: true, placeholder: "ours" })),
    gameField(rules.name, { onchange: ({ target }) => ((teaching = target.value), redraw()) }),
    rules.colours.length > 0 &&
      h(".wide", field("Its colours, with commas between", h("input", {
        name: "colours", value: rules.colours.join(", "), pattern: "[A-Za-z][A-Za-z ,]*", required: true,
      }))));
}

async function playWith(deck) {
  const taught = await get(pathOf(deck));
  if (!taught) return;
  const suited = gameNamed(taught.game).deck === game.deck ? game.name : taught.game;
  if (await send("choose", { game: suited, deck })) location.hash = "game";
}

function asked(name) {
  if (name === "back") return "Show any card, face down";
  const face = name.replace(/^back-/, "");
  return `Show ${called(face, gameNamed(teaching))}${face === name ? "" : ", face down"}`;
}

function lesson({ deck, card: wanted, done, total, copies, paused, say }) {
  const act = (label, action) => button(label, () => send("lesson", { action }));
  return [
    h("section.panel", { "data-test": "lesson" },
      h("p.eyebrow", `Teaching ${deck} · ${done} of ${total}`),
      h("h2.big", wanted ? asked(wanted) : "Nearly done"),
      bar(done / total),
      h("p", { role: "status" }, say, copies > 1 && ` Copies counted: ${copies}.`),
      camera(),
      h(".row", paused ? act("Resume", "resume") : act("Pause", "pause"),
        act("Skip", "skip"), act("Again", "again"), act("Stop", "stop"))),
  ];
}

function cardEditor(deck, name) {
  const rules = gameNamed(deck.game);
  const label = called(name, rules);
  const coins = [["", "–"], ...deck.coins.map((coin) => [coin, title(coin, rules)])];
  const cost = deck.costs[name];
  const picture = card(deck.name, name, { label, "aria-hidden": true });
  if (!deck.taught.includes(name)) {
    return h("li", picture,
      h(".stack", h("b", label),
        button("Teach it", () => teach(deck.name, deck.game, [name]), { "aria-label": `Teach it: ${label}` })));
  }
  return h("li",
    picture,
    h(".stack", h("b", label),
      h(".row",
        h("input", {
          type: "number", name: `copies ${name}`, min: 0, max: 99, required: true,
          value: deck.copies[name], "aria-label": `Copies of ${label}`,
        }),
        deck.game && button("Teach again", () => teach(deck.name, deck.game, [name]),
          { "aria-label": `Teach again: ${label}` })),
      cost && h(".row", Array.from({ length: Math.max(LONGEST_COST, cost.length) }, (_, index) =>
        select(`cost ${name}`, coins, { value: cost[index], "aria-label": `${label}: cost ${index + 1}` })))));
}

function editor(deck) {
  const names = Object.keys(deck.copies);
  const save = async (values, sent) => {
    const paid = (name) => new FormData(sent).getAll(`cost ${name}`).filter(Boolean);
    const copies = Object.fromEntries(deck.taught.map((name) => [name, +values[`copies ${name}`]]));
    const costly = deck.taught.filter((name) => name in deck.costs);
    const costs = Object.fromEntries(costly.map((name) => [name, paid(name)]));
    if (!(await post(pathOf(deck.name), { copies, costs }))) return;
    edit(null);
    toast("Saved. It applies from the next game.");
  };
  const remove = async () =>
    confirm(`Forget ${deck.name}? It would have to be taught again.`) &&
    (await post(`${pathOf(deck.name)}/remove`, {})) && edit(null);
  return h("section.panel.whole", { key: deck.name },
    h(".spread", h("h2", deck.name), button("Back", () => edit(null))),
    h("p.quiet", "Say how many of each card you own, and what each Magic Card costs."),
    form("Save the deck", save, h("ul.deck-cards", names.map((name) => cardEditor(deck, name)))),
    deck.game && [
      h("p.quiet", "If each card’s back has a symbol of its own, teach those too, and knocked-out players will see the top card."),
      button("Teach the backs", () => teach(deck.name, deck.game, deck.taught.map((name) => `back-${name}`))),
    ],
    h(".row",
      h("a.button", { href: `${pathOf(deck.name)}/export`, download: true }, "Export"),
      button("Forget this deck", remove, { class: "grave" })));
}

async function importDeck({ target }) {
  if (target.files[0] && (await post("/api/decks", target.files[0]))) restock();
  target.value = "";
}

export function decksTab(view) {
  const latest = view.host.lesson;
  if (latest && !latest.finished) return lesson(latest);
  const deck = editing && shelved(pathOf(editing), latest?.say);
  if (deck) return editor(deck);
  const taught = allDecks(view).filter(({ printed }) => !printed);
  return [
    panel("Teach a bought deck",
      latest && h("p.comeback", { role: "status", "data-test": "lesson-result" }, latest.say),
      latest?.saved && latest.deck !== view.deck && view.phase === "lobby" &&
        button(`Play with ${latest.deck}`, () => playWith(latest.deck), { class: "main" }),
      h("p.quiet", "Show each card to the camera once, between games. The box asks for them in turn."),
      teachForm(view)),
    panel("Your decks",
      taught.length ? h(".options", taught.map(({ name }) =>
        button([h("b", name), h("small", "counts, costs and cards")], () => edit(name), { class: "option" })))
        : h("p.quiet", "None taught yet."),
      field("Import an exported deck", h("input", { type: "file", onchange: importDeck }))),
    panel("Print our deck",
      h("p.quiet", "It needs no teaching, and its coded backs let spectators see the top card."),
      h("form.fields", { action: "/deck.pdf" },
        gameField(view.game),
        field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"]])),
        field("Decks", select("decks", [[1, "One"], [2, "Two"]])),
        h("button.main", { onclick: () => toast("Drawing the cards. The download follows shortly.") },
          "Make the PDF"))),
  ];
}
