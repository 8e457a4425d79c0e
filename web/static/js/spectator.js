// What someone who is out may see.
import { h } from "./dom.js";
import { gauge, menace, moodOf, nameOf, seatOf } from "./board.js";
import { card, cardRow, title } from "./cards.js";
import { bar, fold, llama, panel, percent, plural } from "./widgets.js";

const BUDDHAS_TO_WIN = 3;
const odds = ({ chance, exact }) => (exact ? "" : "~") + percent(chance);
const likeliestFirst = (chances) =>
  Object.entries(chances).filter(([, c]) => c.chance > 0).sort((a, b) => b[1].chance - a[1].chance);

/** The top of the deck: the card itself if its back was read, and otherwise the odds. */
export function peek(view, eyebrow = "For your eyes only") {
  const { top, danger } = view.secrets;
  const doom = danger.chance === 1;
  const verdict = doom ? "Keep a straight face." : "A safe draw.";
  return h("section.peek", { class: doom ? "doom" : "", "data-test": "secrets" },
    top ? card(view.deck, top, { key: top }) : card(view.deck, "back", { label: "Unseen card" }),
    h(".peek-words",
      h("p.eyebrow", eyebrow),
      h("h2", h("small", "Next off the deck "),
        h("span", { "data-test": "top-card" }, top ? title(top) : "Anyone’s guess")),
      menace(view) &&
        h(".peek-odds", gauge(danger.chance),
          h("p", top ? verdict : `${menace(view)} odds${danger.exact ? "" : ", roughly"}`))),
    llama(view.you?.seat ?? "referee", "spying"));
}

function nextDraw(view) {
  const chances = likeliestFirst(view.secrets.next_draw);
  if (view.secrets.top || !chances.length) return false;
  const rows = (some) =>
    h("ul.odds-list", some.map(([name, chance]) =>
      h("li", card(view.deck, name, { "aria-hidden": true }),
        h("span", title(name), bar(chance.chance / chances[0][1].chance)),
        h("b", odds(chance)))));
  return panel("What comes next?",
    rows(chances.slice(0, 5)),
    chances.length > 5 && fold(`${chances.length - 5} more`, rows(chances.slice(5))),
    chances.some(([, { exact }]) => !exact) && h("p.quiet", "~ marks an estimate."));
}

function holding(view, seat) {
  const known = view.secrets.known[seat.player] ?? [];
  const magic = view.secrets.face_down[seat.player] ?? [];
  const unseen = Math.max(0, (view.hands[seat.player] ?? 0) - known.length);
  const buddhas = known.filter((name) => name === "buddha").length;
  if (!known.length && !unseen && !magic.length) return false;
  return h("li", { class: `seat-${seat.seat}`, "data-test": `holds-${seat.player}` },
    h(".holder", llama(seat.seat, moodOf(view, seat.player)), h("b", seat.name),
      buddhas > 0 &&
        h("span.buddhas",
          h("span", { "aria-hidden": true }, "●".repeat(buddhas).padEnd(BUDDHAS_TO_WIN, "○")),
          ` ${plural(buddhas, "Buddha")}`)),
    h(".card-row",
      known.map((name) => card(view.deck, name)),
      unseen > 0 && h("span.card.more", h("b", `+${unseen}`), " unseen")),
    magic.length > 0 &&
      h(".magic", cardRow(view.deck, magic),
        h("p", h("b", "Magic, face down: "), magic.map((name) => title(name)).join("; "))));
}

function whereabouts(view) {
  const row = ([name, holders]) => {
    const likely = likeliestFirst(holders);
    const onPile = view.pile.filter((each) => each === name).length;
    return h("li", card(view.deck, name, { "aria-hidden": true }),
      h("div", h("b", title(name)), onPile > 0 && h("span.quiet", ` · ${onPile} on the pile`),
        h(".chips", likely.length ? likely.map(([player, chance]) =>
          h("span.chip", { class: `seat-${seatOf(view, player)?.seat}` },
            nameOf(view, player), " ", h("b", chance.chance === 1 ? "has one" : odds(chance))))
          : h("span.quiet", "In nobody’s hand."))));
  };
  const watched = Object.entries(view.secrets.holders);
  return watched.length > 0 && panel("Cards to watch", h("ul.watch-list", watched.map(row)));
}

export const holdings = (view) =>
  panel("Who holds what", h("ul.holdings", view.seats.map((seat) => holding(view, seat))));

export const insights = (view) => [nextDraw(view), holdings(view), whereabouts(view)];

export function advice(view) {
  const inTeams = view.seats.some((seat) => seat.team !== null);
  const { comeback } = view.secrets;
  return h(".alerts",
    inTeams && h("p.trouble", { "data-test": "voices" }, h("b", "Voices only! "),
      "You may hint to your team by imitating a card, but never by naming it."),
    comeback && view.you.seat !== null &&
      h("p.comeback", { "data-test": "comeback" }, h("b", "Your way back in: "), comeback));
}
