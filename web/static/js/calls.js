// What the referee says: calls, fouls, questions, races and the running account.
import { h } from "./dom.js";
import { send } from "./api.js";
import { nameOf, seatOf } from "./board.js";
import { allCards, card, cardChoices } from "./cards.js";
import { button, fold, listed, llama, panel, steer } from "./widgets.js";

const REFEREE = "referee";

const source = (call) => `${call.rule} · ${call.book ? "rulebook" : "our ruling"}`;
const rule = (call) => call.rule_text && h("p.rule", h("b.tag", source(call)), " ", call.rule_text);

// Folded on a phone, where rules of all lengths would shove the page about at every call.
const foldedRule = (call) =>
  call.rule_text && h("details", h("summary", `Rule ${source(call)}`), h("p.rule", call.rule_text));

export const lastCall = ({ call, foul, prompt }, { inFull = false } = {}) =>
  call && !foul && call.say !== prompt &&
  h("section.call", { "aria-label": "The last call" },
    llama(REFEREE, call.cue === "foul" ? "cross" : "awake"),
    h(".bubble", h("p.say", { "data-test": "call" }, call.say), (inFull ? rule : foldedRule)(call)));

const foul = (view) =>
  h("section.foul", { role: "alert", key: view.foul.number, "data-test": "foul" },
    llama(REFEREE, "cross"),
    h("div",
      h("h2", "Foul!"),
      h("p.say", { "data-test": "call" }, view.foul.say),
      rule(view.foul),
      view.you.host && h(".row", steer("Undo it", "undo"), steer("Allow it", "overrule"))));

function question(view) {
  const { number, say, cards } = view.question;
  const mayAnswer = view.you.host || view.you.seat !== null;
  const answer = (name) => send("answer", { question: number, card: name });
  return h("section.panel.question", { key: number, "data-test": "question" },
    h("h2", "Which card?"),
    h("p.say", { role: "alert" }, say),
    cardChoices(view.deck, cards, mayAnswer && answer),
    mayAnswer && button("Nothing was played", () => answer(null)),
    mayAnswer && fold("Another card", cardChoices(view.deck, allCards(), answer)));
}

/** Whatever needs someone's attention now. */
export const alerts = (view) =>
  h(".alerts",
    view.foul && foul(view),
    view.question && question(view),
    view.troubles.map((say) => h("p.trouble", { role: "alert" }, h("b", "Trouble: "), say)));

const margin = (ms) => (ms < 10 ? ms.toFixed(1) : Math.round(ms));

export function race(view, heading = "The last race") {
  if (!view.race) return false;
  const { open, strikes, false_starts, abstained } = view.race;
  const names = (players) => listed(players.map((player) => nameOf(view, player)));
  const widest = Math.max(150, ...strikes.map((strike) => strike.behind_ms * 1.25));
  const lane = ({ player, ms, behind_ms }, place) =>
    h("li", { class: `seat-${seatOf(view, player)?.seat}` },
      h("b.runner", nameOf(view, player)),
      h("span.lane", { style: `--along:${(1 - behind_ms / widest).toFixed(3)}` },
        llama(seatOf(view, player)?.seat)),
      h("b.time", place ? `+${margin(behind_ms)} ms` : `${Math.round(ms)} ms`));
  return h("section.panel.race", { class: open ? "open" : "", "data-test": "race" },
    h("h2", open ? "Smash it!" : heading),
    h("ol", strikes.map(lane)),
    false_starts.length > 0 && h("p.quiet", `Too early: ${names(false_starts)}.`),
    !open && abstained.length > 0 && h("p.quiet", `Sat it out: ${names(abstained)}.`));
}

const BASES = { inferred: "worked out", unknown: "unseen", overruled: "overruled" };

const lineWords = (line) =>
  h("span.line-words", line.say, " ",
    BASES[line.basis] && h("span.tag", BASES[line.basis]), " ",
    line.rule && h("span.tag", line.rule));

const lines = (view, some) =>
  h("ol.account", some.map((line) =>
    h("li", line.card ? card(view.deck, line.card, { "aria-hidden": true }) : h("span.dot"),
      lineWords(line))));

export function account(view, shown = 6) {
  const latest = [...view.account].reverse();
  return latest.length > 0 &&
    panel("The story so far",
      lines(view, latest.slice(0, shown)),
      latest.length > shown && fold("Earlier", lines(view, latest.slice(shown))));
}
