// Answers that the event stream does not carry, fetched when a page first shows them.
import { get } from "./api.js";
import { redraw } from "./live.js";

const answers = new Map();

/** Null until it has arrived. A changed `stamp` fetches it again. */
export function shelved(path, stamp) {
  const old = answers.get(path);
  if (old && !old.outdated && old.stamp === stamp) return old.value;
  const answer = { stamp, value: old?.value ?? null };
  answers.set(path, answer);
  get(path).then((value) => ((answer.value = value), redraw()));
  return answer.value;
}

export function restock() {
  for (const answer of answers.values()) answer.outdated = true;
  redraw();
}
addEventListener("reconnected", restock);

export const allGames = () => shelved("/api/catalogue") ?? [];
export const allDecks = (view) => shelved("/api/decks", view.host.lesson?.finished) ?? [];
