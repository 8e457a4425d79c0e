import { h } from "./dom.js";

const FRAME_MS = 125;
const RETRY_MS = 1000;

// One request at a time, so a slow link lowers the rate and never builds a queue.
async function refresh() {
  const started = performance.now();
  const picture = document.getElementById("camera");
  let wait = FRAME_MS;
  if (picture && !document.hidden) {
    const frame = await fetch("/api/preview", { signal: AbortSignal.timeout?.(5000) })
      .then((response) => (response.status === 200 ? response.blob() : null))
      .catch(() => null);
    if (frame) {
      const old = picture.src;
      picture.src = URL.createObjectURL(frame);
      await picture.decode().catch(() => {});
      URL.revokeObjectURL(old);
    } else {
      picture.removeAttribute("src");
      wait = RETRY_MS;
    }
  }
  setTimeout(refresh, wait - (performance.now() - started));
}
refresh();

export const camera = () =>
  h(".camera", h("p", "No picture yet"),
    h("img", { id: "camera", alt: "What the camera sees", "data-test": "camera" }));
