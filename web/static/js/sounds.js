// Plays the buzzer's tunes through the speakers, for a table that has no buzzer.
import { get } from "./api.js";

const LOUDNESS = 0.05;
let audio, tunes, lastHeard;
export let muted = false;
export const mute = (quiet) => (muted = quiet);

// Browsers allow sound only once the visitor has touched the page.
async function unlock() {
  if (audio) return;
  audio = new AudioContext();
  tunes = await get("/api/tunes");
}
addEventListener("click", unlock);
addEventListener("keydown", unlock);

/** Sounds each call once. */
export function sound(call, volume = 1) {
  if (!call || call.number === lastHeard) return;
  lastHeard = call.number;
  if (muted || !tunes?.[call.cue]) return;
  audio.resume();
  let at = audio.currentTime;
  for (const [frequency, seconds] of tunes[call.cue]) {
    if (frequency) {
      const tone = new OscillatorNode(audio, { type: "square", frequency });
      const fade = new GainNode(audio, { gain: LOUDNESS * volume });
      fade.gain.setTargetAtTime(0, at + seconds * 0.8, 0.01);
      tone.connect(fade).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds);
    }
    at += seconds;
  }
}
