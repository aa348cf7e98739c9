// What the hall's two light pages share: asking the server again and again, and sending to it.

const PAUSE = 700; // milliseconds
const PATIENCE = 8000;
const OFFLINE = "The connection is lost. Trying again…";

export const part = (id) => document.getElementById(id);

export function element(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

export function complain(text) {
  part("problem").textContent = text;
  part("problem").hidden = !text;
}

/** Draws the state at `address` whenever it changes. Returns a function that posts to the server. */
export function follow(address, draw) {
  let drawn = "";
  let posts = 0;
  let lost = false;
  let queue = Promise.resolve();

  async function request(target, options = {}) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE);
    const response = await fetch(target, { ...options, signal: stop.signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  }

  function show(text) {
    if (text === drawn) return;
    drawn = text;
    draw(JSON.parse(text));
  }

  async function poll() {
    const postsBefore = posts;
    const reply = await request(address).catch(() => null);
    setTimeout(poll, PAUSE);
    if (!reply?.ok) {
      lost = true;
      complain(reply && reply.status < 500 ? reply.text : OFFLINE);
      return;
    }
    if (lost) complain("");
    lost = false;
    if (posts === postsBefore) show(reply.text); // else it may be older than what a post drew
  }

  async function post(target, content) {
    const options = { method: "POST", body: JSON.stringify(content) };
    const reply = await request(target, options).catch(() => null);
    posts += 1;
    if (!reply?.ok) {
      complain(reply && reply.status < 500 ? reply.text : "That may not have arrived. Try again.");
      return false;
    }
    complain("");
    show(reply.text);
    return true;
  }

  poll();
  // One at a time, so that the last press is the one that stands.
  return (target, content) => (queue = queue.then(() => post(target, content)));
}
