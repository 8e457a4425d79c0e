import { h } from "./dom.js";
import { button } from "./widgets.js";

/** What the box says of the game on show: its cards' titles, its switches and so on. */
export let game = {};
let learnt;

/** A taught deck has names of its own, which can change between games. */
export async function learnGame({ game: name, deck, phase, awaits_start_card }, signal) {
  const path = `/api/catalogue/${encodeURIComponent(name)}?deck=${encodeURIComponent(deck)}`;
  const edition = `${path} ${phase === "lobby" && !awaits_start_card}`;
  if (edition === learnt) return;
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`The box does not know the game ${name}.`);
  game = await response.json();
  learnt = edition;
}

export function title(card, of = game) {
  if (card === "?") return "Unseen card";
  if (Object.hasOwn(of.titles ?? {}, card)) return of.titles[card];
  return card.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export const allCards = () => Object.keys(game.titles);
export const cardOptions = () => Object.entries(game.titles);

/** A card's picture. Its title lies beneath, and shows if the deck has no such picture. */
export function card(deck, name, { label = title(name), ...props } = {}) {
  const picture = encodeURIComponent(name === "?" ? "back" : name);
  return h("span.card", { role: "img", "aria-label": label, "data-title": label, ...props },
    h("img", {
      key: `${deck}/${picture}`,
      loading: "lazy",
      alt: "",
      src: `/cards/${encodeURIComponent(deck)}/${picture}.jpg`,
      onerror: (event) => (event.target.hidden = true),
    }));
}

export const cardRow = (deck, names) => h(".card-row", names.map((name) => card(deck, name)));

/** Cards with their titles: buttons if there is a `pick`, and otherwise only to look at. */
export function cardChoices(deck, names, pick) {
  const many = names.length > 4;
  // Cards in colours tell their own numbers, and with titles would fill three screens.
  const inColours = many && game.colours.length > 0;
  return h(".choices", { class: inColours ? "in-colours" : many && "many" }, names.map((name) => {
    const face = [card(deck, name, { "aria-hidden": true }), h("span", { class: inColours && "unseen" }, title(name))];
    const props = { title: title(name), class: inColours && name.endsWith("-1") && "new-colour" };
    return pick ? button(face, () => pick(name), props) : h("div", face);
  }));
}

// A picture that failed while the box was away gets another chance.
addEventListener("reconnected", () => {
  for (const picture of document.querySelectorAll(".card img[hidden]")) {
    picture.hidden = false;
    picture.src += "";
  }
});
