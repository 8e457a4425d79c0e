let toastTimer;

export function toast(message) {
  const place = document.getElementById("toast");
  place.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (place.textContent = ""), 7000);
}

/** The response, or null once the reason has been shown. */
export async function ask(path, options) {
  try {
    const response = await fetch(path, options);
    if (response.ok) return response;
    toast(response.status === 413 ? "That is too large." : (await response.json()).error);
  } catch {
    toast("The box did not answer. Check the Wi-Fi, then try again.");
  }
  return null;
}

export const get = async (path) => (await ask(path))?.json() ?? null;

export async function post(path, body) {
  const isFile = body instanceof File;
  const response = await ask(path, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/zip" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  });
  if (response) toast("");
  return response;
}

/** Sends a command. Its effect arrives on the event stream. */
export const send = (command, fields = {}) => post("/api/do", { do: command, ...fields });
