import { h } from "./dom.js";
import { follow } from "./live.js";
import { hero, position } from "./board.js";
import { account, alerts, lastCall, race } from "./calls.js";
import { joinCode } from "./join.js";

follow((whole) => {
  // This screen lies in the middle of the table, whoever's tablet it is.
  const view = { ...whole, secrets: null, you: { seat: null, host: false } };
  return h(".columns", { class: view.phase === "lobby" ? "inviting" : "" },
    h(".stack", hero(view), position(view)),
    h(".stack",
      alerts(view), lastCall(view, { inFull: true }), race(view), joinCode(), account(view, 3)));
});
