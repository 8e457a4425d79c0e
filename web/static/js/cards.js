import { h } from "./dom.js";
import { button } from "./widgets.js";

/** What the box says of the game on show: its cards' titles, its switches and so on. */
export let game = {};

export async function learnGame(name, signal) {
  if (game.name === name) return;
  const response = await fetch(`/api/catalogue/${encodeURIComponent(name)}`, { signal });
  if (!response.ok) throw new Error(`The box does not know the game ${name}.`);
  game = await response.json();
}

export function title(card, of = game) {
  if (card === "?") return "Unseen card";
  if (Object.hasOwn(of.titles ?? {}, card)) return of.titles[card];
  return card.replaceAll("-", " ");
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
export const cardChoices = (deck, names, pick) =>
  h(".choices", { class: names.length > 4 ? "many" : "" }, names.map((name) => {
    const face = [card(deck, name, { "aria-hidden": true }), h("span", title(name))];
    return pick ? button(face, () => pick(name)) : h("div", face);
  }));

// A picture that failed while the box was away gets another chance.
addEventListener("reconnected", () => {
  for (const picture of document.querySelectorAll(".card img[hidden]")) {
    picture.hidden = false;
    picture.src += "";
  }
});
