// Between games: what is played, with which deck, and by whom.
import { h } from "./dom.js";
import { send, toast } from "./api.js";
import { game, title } from "./cards.js";
import { redraw } from "./live.js";
import { seatPicker } from "./pairing.js";
import { allDecks, allGames } from "./shelf.js";
import { button, field, fold, form, llama, panel, plural, seatOptions, select, steer, tick } from "./widgets.js";

const TEAMS = [0, 1, 2];

// The redraw puts a control back if its choice was refused.
const choose = async (fields) => (await send("choose", fields)) || redraw();
const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

const option = (label, note, chosen, pick) =>
  button([h("b", label), h("small", note)], pick, { class: "option", "aria-pressed": chosen });

function chooseTeams(seats, teamOf) {
  const teams = TEAMS.map((team) => seats.filter((s, i) => teamOf(s, i) === team).map((s) => s.seat));
  choose({ teams: teams.filter((team) => team.length) });
}

const player = (view, seat, inTeams) =>
  h("li", { key: seat.seat },
    llama(seat.seat),
    h("input", {
      value: seat.name,
      maxlength: 20,
      "aria-label": `Name at button ${seat.seat + 1}`,
      onfocus: ({ target }) => target.select(),
      onchange: async ({ target }) =>
        (await send("rename", { seat: seat.seat, name: target.value })) || (target.value = seat.name),
    }),
    inTeams &&
      h("select", {
        value: seat.team,
        "aria-label": `${seat.name}’s team`,
        onchange: ({ target }) => chooseTeams(view.seats, (s) => (s === seat ? +target.value : s.team)),
      }, TEAMS.map((team) => h("option", { value: team }, `Team ${team + 1}`))));

function players(view) {
  const taken = view.seats.map(({ seat }) => seat);
  const inTeams = view.seats.some(({ team }) => team !== null);
  const pickSeat = (seat) => choose({ seats: toggled(taken, seat) });
  return panel("Who is playing?",
    h("p.quiet", "Players press their buttons to sit down, or you can seat them here."),
    seatPicker(view, taken, pickSeat),
    h("ul.roster", [...view.seats].sort((a, b) => a.seat - b.seat)
      .map((seat) => player(view, seat, inTeams))),
    taken.length > 1 &&
      field("Who starts", select("first", seatOptions(view.seats), {
        key: taken.join(),
        onchange: ({ target }) => choose({ seats: [...new Set([+target.value, ...taken])] }),
      })),
    game.has_teams && taken.length > 1 &&
      tick("Team Match", inTeams, (on) => chooseTeams(on ? view.seats : [], (_, index) => index % 2)),
    steer(`Start with ${plural(taken.length, "player")}`, "start", { class: "main", "data-test": "start" }));
}

function attacks({ deck, host }) {
  const numbers = Object.entries(host.attacks);
  const save = async (values) => {
    const typed = Object.entries(values).map(([attack, number]) => [attack, +number]);
    if (await send("choose", { attacks: Object.fromEntries(typed) })) toast("Saved.");
  };
  return numbers.length > 0 && deck !== game.deck &&
    fold("Which number is each attack in this deck?",
      form("Save the numbers", save, numbers.map(([name, value]) =>
        field(title(name), h("input", { type: "number", name, value, min: 1, required: true })))));
}

export function setUp(view) {
  const decks = allDecks(view).filter((deck) => !deck.printed || deck.name === game.deck);
  const switches = Object.entries(game.switches);
  return [
    view.host.can_take_up &&
      panel("The last game is unfinished", steer("Take it up again", "take-up")),
    panel("Which game?",
      h(".options", allGames().map((each) =>
        option(each.title, `${each.fewest}–${each.most} players`, each.name === view.game,
          () => choose({ game: each.name })))),
      h("h3", "With which deck?"),
      h(".options", decks.map(({ name, printed }) =>
        option(printed ? "The printed deck" : name, printed ? "needs no teaching" : "taught",
          name === view.deck, () => choose({ deck: name })))),
      attacks(view),
      h("p.quiet", "Playing with bought cards? ", h("a", { href: "#decks" }, "Teach them once."))),
    players(view),
    switches.length > 0 &&
      panel("House rules", switches.map(([name, meaning]) =>
        tick(meaning, view.house.includes(name), () => choose({ house: toggled(view.house, name) }),
          { name }))),
  ];
}
