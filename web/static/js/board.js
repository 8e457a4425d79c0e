// The public picture of a game, shared by every page that shows one.
import { h } from "./dom.js";
import { card, game, title } from "./cards.js";
import { listed, llama, percent, plural } from "./widgets.js";

export const seatOf = (view, player) => view.seats.find((seat) => seat.player === player);
export const nameOf = (view, player) => seatOf(view, player)?.name ?? player;
const winnersOf = (view) => listed(view.winners.map((player) => nameOf(view, player)));

export function headline(view) {
  if (view.awaits_start_card) return "Turn up a card";
  if (view.phase === "lobby") return "Take your seats";
  if (view.phase === "paused") return "Paused";
  if (view.phase !== "over") return view.turn ? `${nameOf(view, view.turn)} to play` : "Play on";
  if (!view.winners.length) return "A draw";
  return `${winnersOf(view)} ${view.winners.length > 1 ? "win" : "wins"}!`;
}

export function hero(view) {
  const over = view.phase === "over";
  const star = seatOf(view, over ? view.winners[0] : view.turn);
  const playing = view.phase === "playing" && star;
  const mine = playing && star.seat === view.you.seat && !view.demo;
  const mood = view.phase === "paused" ? "asleep" : over && star ? "crowned" : "awake";
  let words = headline(view);
  if (playing) {
    words = [h("span", { "data-test": "turn", "data-player": star.player }, star.name), " to play"];
  } else if (over && star) {
    const verb = view.winners.length > 1 ? " win!" : " wins!";
    words = [h("span", { "data-test": "winners" }, winnersOf(view)), verb];
  }
  return h("section.hero", { class: `seat-${star?.seat ?? 0} ${over && star ? "won" : ""}` },
    h(".portrait", { key: `${star?.seat}${mood}` }, llama(star?.seat ?? 0, mood)),
    h(".hero-words",
      h("p.eyebrow", mine ? "Your turn" : view.title, " ",
        playing && h("span.way", view.clockwise ? "↻ clockwise" : "↺ anticlockwise")),
      h("h2", words),
      view.prompt && h("p", { "data-test": "prompt" }, view.prompt)));
}

/** What this game's deck hides, if anything. */
export function menace(view) {
  if ("sloth" in game.titles) return "Sloth";
  if ("llamageddon" in game.titles) return "Llamageddon";
  return view.danger > 0 ? "Danger" : null;
}

export function gauge(chance, props = {}) {
  const arc = { d: "M12 56a38 38 0 0 1 76 0", pathLength: 100 };
  // The scale is stretched at its low end, where most of a game is spent.
  const filled = (Math.sqrt(chance) * 100).toFixed(1);
  const level = chance < 0.1 ? "calm" : chance < 0.25 ? "uneasy" : "dire";
  return h(".gauge", { class: level },
    h("svg", { viewBox: "0 0 100 64", "aria-hidden": true },
      h("path.track", arc),
      chance > 0 && h("path.needle", { ...arc, style: `stroke-dasharray:${filled} 200` })),
    h("b", { "data-value": chance, ...props }, percent(chance)));
}

function oddsInWords(chance) {
  if (chance === 0) return "safe for now";
  if (chance === 1) return "certain";
  return chance > 0.5 ? "more likely than not" : `about 1 in ${Math.round(1 / chance)}`;
}

function felt(view) {
  const top = view.pile.slice(-3);
  const below = view.pile.length - top.length;
  const fanned = top.map((name, index) =>
    card(view.deck, name, {
      key: `${below + index}${name}`,
      style: `--tilt:${(((below + index) * 7) % 5) * 4 - 8}deg`,
      "aria-hidden": index < top.length - 1,
    }));
  return h("section.felt", { "aria-label": "The table" },
    h(".spot",
      h(".heap.deck", { class: view.draw_pile ? "" : "bare" },
        view.draw_pile > 0 && card(view.deck, "back", { label: "Deck", "aria-hidden": true }),
        h("b.count", { "data-test": "draw-pile" }, view.draw_pile)),
      h("p", h("b", "Deck"), h("small", view.counts_sure ? "left to draw" : "a best guess"))),
    h(".spot",
      h(".heap.pile", { class: top.length ? "" : "bare" }, fanned),
      h("p", h("b", { "data-test": "pile-top" }, top.length ? title(top.at(-1)) : "Empty pile"),
        h("small", `${view.pile.length} on the pile`))),
    menace(view) &&
      h(".spot",
        h(".heap.odds", gauge(view.danger, { "data-test": "danger" })),
        h("p", h("b", `${menace(view)} odds`),
          h("small", view.secrets?.top ? "as they see it" : oddsInWords(view.danger)))),
    view.playable && h("p.playable", { "data-test": "playable" }, h("b", "Next: "), view.playable));
}

export function moodOf(view, player) {
  if (view.winners.includes(player)) return "crowned";
  return view.out.includes(player) ? "asleep" : "awake";
}

function hand(view, seat) {
  const out = view.out.includes(seat.player);
  const toPlay = view.turn === seat.player && view.phase !== "over";
  const count = view.hands[seat.player] ?? 0;
  const tags = [
    seat.seat === view.you.seat && "you",
    out && "out",
    toPlay && "to play",
    seat.team !== null && `team ${seat.team + 1}`,
  ];
  const known = view.secrets ? [] : seat.known; // a spectator has the fuller list
  return h("li.hand", { class: `seat-${seat.seat} ${out ? "out" : ""} ${toPlay ? "to-play" : ""}` },
    llama(seat.seat, moodOf(view, seat.player)),
    h(".who", h("b", seat.name), h("small", tags.filter(Boolean).join(" · "))),
    h(".held",
      h("b", { key: count, "data-test": `hand-${seat.player}` }, count),
      h("span.unseen", count === 1 ? " card" : " cards")),
    h(".card-row",
      known.map((name) => card(view.deck, name)),
      seat.notes.map((note) => h("span.tag", note))));
}

const hands = (view) =>
  h("ul.hands", { class: `of-${view.seats.length}`, "aria-label": "Cards in hand" },
    view.seats.map((seat) => hand(view, seat)));

const seated = (view) =>
  h("ul.hands", { "aria-label": `${plural(view.seats.length, "player")} seated` },
    view.seats.map((seat) =>
      h("li.hand", { class: `seat-${seat.seat}` },
        llama(seat.seat),
        h(".who", h("b", seat.name),
          h("small", `button ${seat.seat + 1}`, seat.team !== null && ` · team ${seat.team + 1}`)))));

/** The table at a glance: who has sat down, or how the game stands. */
export const position = (view) =>
  view.phase === "lobby" ? [false, seated(view)] : [felt(view), hands(view)];
