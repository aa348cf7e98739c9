// Choices that are made in the browser, such as a map's zoom, kept in the address.
// The address is replaced here before the server hears of it. Streamlit then finds it up to date,
// and adds no step to the browser's history.

const REST = 300; // milliseconds without a change, after which the address is written
const PATIENCE = 5000; // milliseconds that the server is given to answer

const links = new Map();

function linkFor(key) {
  if (!links.has(key)) links.set(key, {});
  return links.get(key);
}

export const inAddress = (key) => new URLSearchParams(location.search).get(key) ?? "";

/** The value that the server last said it has. */
export const heard = (key) => linkFor(key).heard;

/** Write `value()` once it rests, if `node` is still shown. One value at a time is on its way. */
export function keep(key, node, value) {
  const link = linkFor(key);
  clearTimeout(link.writing);
  link.writing = setTimeout(() => {
    if (!node.isConnected) return;
    const unanswered = link.sent !== link.heard && performance.now() - link.sentAt < PATIENCE;
    if (unanswered || !link.send) return keep(key, node, value);
    const written = String(value());
    if (written === inAddress(key)) return;
    const query = new URLSearchParams(location.search);
    query.set(key, written);
    // As Python's urlencode writes it, which differs in these two marks.
    history.replaceState({}, "", `?${String(query).replaceAll("*", "%2A").replaceAll("%7E", "~")}`);
    Object.assign(link, { sent: written, sentAt: performance.now() });
    link.send(written);
  }, REST);
}

export function draw({ data, setTriggerValue }) {
  const link = linkFor(data.key);
  link.heard = data.value;
  link.send = (value) => setTriggerValue("value", value);
}
