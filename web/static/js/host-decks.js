// Teaching, editing, sharing and printing decks.
import { h } from "./dom.js";
import { get, post, send, toast } from "./api.js";
import { camera } from "./camera.js";
import { card, game, title } from "./cards.js";
import { allDecks, allGames, restock, shelved } from "./shelf.js";
import { bar, button, field, form, panel, select } from "./widgets.js";

const LONGEST_COST = 3;
let editing = null;
let teaching = null; // the game whose cards the lesson asks for

const pathOf = (deck) => `/api/decks/${encodeURIComponent(deck)}`;
const gameNamed = (name) => allGames().find((each) => each.name === name) ?? game;
const edit = (deck) => ((editing = deck), restock());
const gameField = (view) =>
  field("Game", select("game", allGames().map(({ name, title }) => [name, title]),
    { key: allGames().length, value: view.game }));

function teach(deck, gameName, cards = []) {
  teaching = gameName;
  editing = null;
  send("teach", { deck, game: gameName, cards });
}

async function playWith(deck) {
  const taught = await get(pathOf(deck));
  if (taught && (await send("choose", { game: taught.game, deck }))) location.hash = "game";
}

function asked(name) {
  if (name === "back") return "Show any card, face down";
  const face = name.replace(/^back-/, "");
  return `Show ${title(face, gameNamed(teaching))}${face === name ? "" : ", face down"}`;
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
  const called = title(name, rules);
  const coins = [["", "–"], ...deck.coins.map((coin) => [coin, title(coin, rules)])];
  const cost = deck.costs[name];
  const picture = card(deck.name, name, { label: called, "aria-hidden": true });
  if (!deck.taught.includes(name)) {
    return h("li", picture,
      h(".stack", h("b", called),
        button("Teach it", () => teach(deck.name, deck.game, [name]), { "aria-label": `Teach it: ${called}` })));
  }
  return h("li",
    picture,
    h(".stack", h("b", called),
      h(".row",
        h("input", {
          type: "number", name: `copies ${name}`, min: 0, max: 99, required: true,
          value: deck.copies[name], "aria-label": `Copies of ${called}`,
        }),
        deck.game && button("Teach again", () => teach(deck.name, deck.game, [name]),
          { "aria-label": `Teach again: ${called}` })),
      cost && h(".row", Array.from({ length: Math.max(LONGEST_COST, cost.length) }, (_, index) =>
        select(`cost ${name}`, coins, { value: cost[index], "aria-label": `${called}: cost ${index + 1}` })))));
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
      form("Start teaching", (values) => teach(values.deck, values.game),
        field("Name for the deck", h("input", { name: "deck", maxlength: 60, required: true, placeholder: "ours" })),
        gameField(view))),
    panel("Your decks",
      taught.length ? h(".options", taught.map(({ name }) =>
        button([h("b", name), h("small", "counts, costs and cards")], () => edit(name), { class: "option" })))
        : h("p.quiet", "None taught yet."),
      field("Import an exported deck", h("input", { type: "file", onchange: importDeck }))),
    panel("Print our deck",
      h("p.quiet", "It needs no teaching, and its coded backs let spectators see the top card."),
      h("form.fields", { action: "/deck.pdf" },
        gameField(view),
        field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"]])),
        field("Decks", select("decks", [[1, "One"], [2, "Two"]])),
        h("button.main", { onclick: () => toast("Drawing the cards. The download follows shortly.") },
          "Make the PDF"))),
  ];
}
