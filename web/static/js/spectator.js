// What someone who is out may see.
import { h } from "./dom.js";
import { gauge, menace, moodOf, nameOf, seatOf } from "./board.js";
import { card, cardRow, game, title } from "./cards.js";
import { bar, fold, llama, panel, percent } from "./widgets.js";

const odds = ({ chance, exact }) => (exact ? "" : "≈") + percent(chance);
const likeliestFirst = (chances) =>
  Object.entries(chances).filter(([, c]) => c.chance > 0).sort((a, b) => b[1].chance - a[1].chance);

function verdict(view) {
  const { top, danger } = view.secrets;
  if (!top) return `${menace(view)} odds${danger.exact ? "" : ", roughly"}`;
  if (danger.chance < 1) return "A safe draw.";
  return view.turn ? `${nameOf(view, view.turn)} has no idea. Keep a straight face.` : "Keep a straight face.";
}

/** The top of the deck: the card itself if its back was read, and otherwise the odds. */
export function peek(view, eyebrow = "For your eyes only") {
  const { top, danger } = view.secrets;
  const unread = view.draw_pile ? "Anyone’s guess" : "Nothing left";
  return h("section.peek", { "data-test": "secrets" },
    top ? card(view.deck, top, { key: top }) : card(view.deck, "back", { label: "Unseen card" }),
    h(".peek-words",
      h("p.eyebrow", eyebrow),
      h("h2", h("small", "Next off the deck "),
        h("span", { "data-test": "top-card" }, top ? title(top) : unread)),
      menace(view) && h(".peek-odds", gauge(danger.chance), h("p", verdict(view)))),
    llama(view.you.seat ?? "referee", "spying"));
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
    chances.some(([, { exact }]) => !exact) && h("p.quiet", "≈ marks an estimate."));
}

const copiesOf = (name, cards = []) => cards.filter((each) => each === name).length;

/** Teammates pool their Buddhas. */
function buddhaProgress(view, seat) {
  const side = seat.team === null ? [seat] : view.seats.filter(({ team }) => team === seat.team);
  const held = copiesOf("buddha", side.flatMap(({ player }) => view.secrets.known[player] ?? []));
  const needed = seat.notes.includes(title("win-with-2-buddhas")) && side.length === 1 ? 2 : 3;
  return held > 0 &&
    h("span.buddhas", h("span", { "aria-hidden": true }, "●".repeat(held).padEnd(needed, "○")),
      ` ${side.length > 1 ? "team: " : ""}${held} of ${needed} Buddhas`);
}

function holding(view, seat) {
  const known = [...(view.secrets.known[seat.player] ?? [])];
  const hasKing = "king" in game.titles && !view.out.includes(seat.player);
  if (hasKing && !known.includes("king")) known.unshift("king");
  const magic = view.secrets.face_down[seat.player] ?? [];
  const unseen = Math.max(0, (view.hands[seat.player] ?? 0) - known.length);
  return h("li", { class: `seat-${seat.seat}`, "data-test": `holds-${seat.player}` },
    h(".holder", llama(seat.seat, moodOf(view, seat.player)), h("b", seat.name),
      buddhaProgress(view, seat)),
    h(".card-row",
      known.map((name) => card(view.deck, name)),
      unseen > 0 && h("span.card.more", h("b", `+${unseen}`), " unseen")),
    magic.length > 0 &&
      h(".magic", cardRow(view.deck, magic),
        h("p", h("b", "Magic, face down: "), magic.map((name) => title(name)).join("; "))));
}

function whereIs(view, name, holders) {
  const { known, top, next_draw } = view.secrets;
  const chip = (where, what, seat) =>
    h("span.chip", { class: `seat-${seat}` }, where, " ", h("b", what));
  const inHands = likeliestFirst(holders).map(([player, chance]) => {
    const copies = copiesOf(name, known[player]) || 1;
    const what = chance.chance === 1 ? `has ${copies}` : odds(chance);
    return chip(nameOf(view, player), what, seatOf(view, player).seat);
  });
  const onPile = copiesOf(name, view.pile);
  const inDeck = top ? 0 : Math.round((next_draw[name]?.chance ?? 0) * view.draw_pile);
  const chips = [
    top === name && chip("Deck", "on top", "none"),
    ...inHands,
    inDeck > 0 && chip("Deck", `${next_draw[name].exact ? "" : "≈"}${inDeck}`, "none"),
    onPile > 0 && chip("Pile", onPile, "none"),
  ].filter(Boolean);
  return h("li", card(view.deck, name, { "aria-hidden": true }),
    h("div", h("b", title(name)), h(".chips", chips.length ? chips : h("span.quiet", "In nobody’s hand."))));
}

function whereabouts(view) {
  const watched = Object.entries(view.secrets.holders);
  return watched.length > 0 &&
    panel("Cards to watch", h("ul.watch-list", watched.map((entry) => whereIs(view, ...entry))));
}

export function holdings(view) {
  const { known, face_down } = view.secrets;
  const seen = view.seats.filter(({ player }) => known[player]?.length || face_down[player]?.length);
  return seen.length > 0 &&
    panel("Who holds what", h("ul.holdings", seen.map((seat) => holding(view, seat))));
}

export const insights = (view) => [nextDraw(view), holdings(view), whereabouts(view)];

export function advice(view) {
  const inTeams = view.seats.some((seat) => seat.team !== null);
  const { comeback } = view.secrets;
  return h(".alerts",
    inTeams && h("p.trouble", { "data-test": "voices" }, h("b", "Voices only! "),
      "You may hint to your team only by imitating a card’s voice."),
    comeback && view.you.seat !== null &&
      h("p.comeback", { "data-test": "comeback" }, h("b", "Your way back in: "), comeback));
}
