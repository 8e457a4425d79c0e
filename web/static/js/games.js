// Past games, and who is best at them.
import { h, render } from "./dom.js";
import { get } from "./api.js";
import { bar, button, listed, llama, panel } from "./widgets.js";

const games = [];
let standings = [];
let older = null;

const when = (started) =>
  new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function outcome({ finished, winners }) {
  if (!finished) return "Set aside";
  return winners.length ? `${listed(winners)} won` : "A draw";
}

const entry = (game) =>
  h("li", h("a", { href: `/games/${game.number}` },
    llama(game.number % 8, game.winners.length ? "crowned" : "asleep"),
    h("span", h("b", outcome(game)),
      h("small", `${game.title}: ${game.players.join(", ")}`),
      h("small", when(game.started)))));

const board = (rows, share, figure, note) =>
  h("ol.league", rows.slice(0, 10).map((row, place) =>
    h("li", h("b.place", place + 1),
      h("span", h("b", row.name), " ", h("small", note(row)), bar(share(row))),
      h("b.figure", figure(row)))));

function page() {
  if (!games.length) {
    return h("section.panel.centred", h(".portrait", llama(1, "asleep")), h("h2", "No games yet"),
      h("p", "Finish one, and you can step through it here with the hidden cards turned up."));
  }
  const racers = standings.filter((row) => row.races).sort((a, b) => a.median_ms - b.median_ms);
  return h(".columns",
    h(".stack",
      standings.length > 0 &&
        h("section.panel", { "data-test": "wins" }, h("h2", "Most wins"),
          board(standings, (row) => row.wins / (standings[0].wins || 1), (row) => row.wins,
            (row) => `${row.games} played`)),
      racers.length > 0 &&
        h("section.panel", { "data-test": "reactions" }, h("h2", "Fastest hooves"),
          board(racers, (row) => (racers[0].median_ms + 1) / (row.median_ms + 1),
            (row) => `${Math.round(row.median_ms)} ms`, (row) => `best ${Math.round(row.best_ms)} ms`),
          h("p.quiet", "The median time from Smash it! landing to the slap."))),
    panel("Games played", h("ul.past", games.map(entry)), older && button("Older games", fetchMore)));
}

const draw = () => render(document.getElementById("app"), page());

async function fetchMore() {
  const batch = await get(older ? `/api/games?before=${older}` : "/api/games");
  if (!batch) return;
  games.push(...batch.games);
  older = batch.older;
  draw();
}

await fetchMore();
if (location.hash === "#latest" && games.length) location.replace(`/games/${games[0].number}`);
standings = (await get("/api/standings")) ?? [];
draw();
