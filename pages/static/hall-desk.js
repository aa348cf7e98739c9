// The lecturer's desk: accept or decline what the hall has sent.

import { element, follow, part } from "./hall-polling.js";

const send = follow("replies", draw);
const rows = new Map(); // kept, so that a new arrival does not swallow a click

function draw(state) {
  part("prompt").textContent = state.prompt || "Nothing is asked. Ask under Hall in the app.";
  const ids = new Set(state.replies.map((reply) => reply.id));
  for (const [id, row] of rows) {
    if (!ids.has(id)) row.remove();
  }
  for (const reply of state.replies) {
    if (rows.get(reply.id)?.parentElement === part(reply.status)) continue;
    rows.get(reply.id)?.remove();
    rows.set(reply.id, rowOf(reply));
    part(reply.status).append(rows.get(reply.id));
  }
  for (const status of ["waiting", "accepted", "declined"]) {
    part(`${status}-count`).textContent = part(status).children.length;
  }
}

function rowOf(reply) {
  const row = element("li");
  row.append(element("span", reply.text));
  if (reply.status !== "accepted") row.append(verdict("Accept", reply, true));
  if (reply.status !== "declined") row.append(verdict("Decline", reply, false));
  return row;
}

function verdict(label, reply, accept) {
  const button = element("button", label);
  button.classList.toggle("primary", accept);
  button.onclick = () => send("verdict", { ids: [reply.id], accept });
  return button;
}
