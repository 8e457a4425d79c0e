// Follows the event stream. EventSource would hide its heartbeats, and so a silent death.
import { render } from "./dom.js";
import { learnGame } from "./cards.js";
import { headline } from "./board.js";

const SILENCE_MS = 11000;
const RETRY_MS = 1000;
let view, page, connection, timer;

export function redraw() {
  if (view) render(document.getElementById("app"), page(view));
}

/** Draws `draw(view)` now and after every change. */
export function follow(draw) {
  page = draw;
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  wake();
}

// A hidden tab gives its connection back: a browser allows only six to the box.
function wake() {
  connection?.abort();
  clearTimeout(timer);
  connection = null;
  if (document.hidden) forgetSecrets();
  else listen();
}

async function listen() {
  const mine = (connection = new AbortController());
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => mine.abort(), SILENCE_MS);
  };
  try {
    heard();
    const response = await fetch("/api/events", { signal: mine.signal });
    for await (const message of messages(response.body.getReader())) {
      heard();
      if (message.startsWith("data: ")) await show(JSON.parse(message.slice(6)), mine);
    }
  } catch (error) {
    if (!mine.signal.aborted) console.warn(error);
  }
  if (connection !== mine) return;
  mine.abort();
  markStale(true);
  forgetSecrets();
  clearTimeout(timer);
  timer = setTimeout(listen, RETRY_MS);
}

async function* messages(reader) {
  const decoder = new TextDecoder();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = (rest + decoder.decode(read.value, { stream: true })).split("\n\n");
    rest = parts.pop();
    yield* parts;
  }
}

async function show(next, from) {
  await learnGame(next, from.signal);
  if (connection !== from) return;
  view = next;
  if (document.body.classList.contains("is-stale")) dispatchEvent(new Event("reconnected"));
  markStale(false);
  redraw();
  const call = view.foul ? "" : (view.call?.say ?? "");
  render(document.getElementById("spoken"), `${call} ${headline(view)}`);
}

// A page that is not listening would not hear that its seat has come back.
function forgetSecrets() {
  if (view?.secrets) view = { ...view, secrets: null };
  redraw();
}

function markStale(stale) {
  document.body.classList.toggle("is-stale", stale);
  const message = stale && "Lost touch with the box, so this page is out of date. Trying again…";
  render(document.getElementById("stale"), message);
}
