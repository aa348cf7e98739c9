// A phone in the hall: the lecturer's step, a vote on its question, and answers to a request.

import { showFigures } from "./hall-figures.js";
import { complain, element, follow, part } from "./hall-polling.js";

let shown = {};
const send = follow("hall/state", draw);
const vote = (guess) => send("hall/vote", { poll: shown.poll.id, guess });

function draw(state) {
  if (state.poll?.id !== shown.poll?.id) part("guess").value = "";
  if (state.step?.heading !== shown.step?.heading) complain("");
  shown = state;
  part("waiting").hidden = Boolean(state.step || state.call);
  part("step").hidden = !state.step;
  part("poll").hidden = !state.poll;
  part("call").hidden = !state.call;
  part("homework").hidden = !state.homework.length;
  if (state.step) drawStep(state.step);
  if (state.poll) drawPoll(state.poll);
  if (state.call) drawCall(state.call);
  part("lessons").replaceChildren(...state.homework.map(homeworkLink));
}

function drawStep(step) {
  part("heading").textContent = step.heading;
  part("title").textContent = step.title;
  part("text").innerHTML = step.html; // Markdown, rendered by the server with its tags escaped
  part("full").href = step.link;
  showFigures(step.figures);
}

function drawPoll(poll) {
  part("question").textContent = poll.question;
  part("choices").replaceChildren(...poll.choices.map((choice) => choiceButton(choice, poll)));
  part("choices").hidden = !poll.open;
  part("guess-form").hidden = !poll.open || poll.choices.length > 0;
  part("guess").maxLength = poll.longest;
  part("answer").textContent = poll.answer && `Answer: ${poll.answer}`;
  const total = poll.tally.reduce((sum, [, votes]) => sum + votes, 0);
  part("tally").replaceChildren(...poll.tally.map((row) => bar(row, total)));
  part("mine").textContent = aboutMyVote(poll);
}

function aboutMyVote(poll) {
  if (!poll.mine) return poll.open ? "" : "Voting is closed.";
  if (poll.open) return `Your vote: ${poll.mine}. You can change it until the answer is revealed.`;
  if (!poll.answer) return `Your vote: ${poll.mine}. Voting is closed.`;
  return poll.right ? `You said ${poll.mine}. Right!` : `You said ${poll.mine}.`;
}

function choiceButton(choice, poll) {
  const button = element("button", choice);
  button.setAttribute("aria-pressed", choice === poll.mine);
  button.onclick = () => vote(choice);
  return button;
}

function bar([label, votes, isRight], total) {
  const row = element("div");
  row.append(element("span", isRight ? `✓ ${label}` : label), element("b", votes));
  row.classList.toggle("right", isRight);
  row.style.setProperty("--share", `${(100 * votes) / total}%`);
  return row;
}

function drawCall(call) {
  part("prompt").textContent = call.prompt;
  part("limits").textContent = call.limits;
  part("sent").replaceChildren(...call.sent.map((text) => element("li", `Sent: ${text}`)));
}

function homeworkLink(lesson) {
  const link = element("a", lesson.title);
  link.href = lesson.link;
  const item = element("li");
  item.append(link);
  return item;
}

part("guess-form").onsubmit = (event) => {
  event.preventDefault();
  vote(part("guess").value);
};

part("reply-form").onsubmit = async (event) => {
  event.preventDefault();
  const arrived = await send("hall/reply", { call: shown.call.id, text: part("reply").value });
  if (arrived) part("reply").value = "";
};
