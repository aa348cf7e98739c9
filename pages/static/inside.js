// The player: steps forward and back, or plays, through a training that the engine traced.

import { inAddress, keep } from "./address.js";
import { Canvas, element } from "./inside-canvas.js";
import { HEIGHT, drawInput, drawOutput } from "./inside-network.js";
import { WIDTH, drawPlane } from "./inside-plane.js";
import { RUNNING, STAGES, UPDATE, fixed, unpack } from "./inside-trace.js";
import { Sentence, caption } from "./inside-words.js";

const SPEEDS = { "By stage": 1800, "By example": 600, "Whole run": 0 }; // ms between moves
const WHOLE_RUN_MS = 10_000;
const ICONS = {
  Restart: "M6 5h2v14H6zM19 5v14L9 12z",
  Back: "M15.5 5 8.5 12l7 7 1.5-1.5L11.5 12 17 6.5z",
  Play: "M8 5v14l11-7z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  Forward: "M8.5 5l7 7-7 7L7 17.5 12.5 12 7 6.5z",
  "Next example": "M16 5h2v14h-2zM5 5v14l10-7z",
};

let shownText; // outlasts a player, as the place in the address does

await new Promise((onload) => {
  const sheet = element("link", { rel: "stylesheet", href: new URL("inside.css", import.meta.url) });
  document.head.append(Object.assign(sheet, { onload }));
});

function labelled(button, name) {
  button.title = button.ariaLabel = name;
  button.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[name]}"/></svg>`;
  return button;
}

/** `at` counts stages from the start of training: six to an example. */
class Player {
  constructor(parent) {
    const button = (name, onclick) => labelled(Object.assign(element("button"), { onclick }), name);
    this.sentence = new Sentence();
    this.panels = [
      [new Canvas("Input and hidden layers", 326, HEIGHT), drawInput],
      [new Canvas("Output layer", 528, HEIGHT), drawOutput],
      [new Canvas("The vectors in two dimensions", WIDTH, HEIGHT), drawPlane],
    ];
    this.caption = element("div", { class: "caption" });
    this.toggle = button("Play", () => this.play(!this.playing));
    this.toggle.className = "play";
    this.stages = STAGES.map((name, stage) =>
      Object.assign(element("button", {}, name), { onclick: () => this.go(this.at - this.stage + stage) }));
    this.speed = element("select", { "aria-label": "Speed" }, ...Object.keys(SPEEDS).map((name) => new Option(name)));
    this.speed.onchange = () => this.play(true);
    this.curve = new Canvas("Loss", 100, 30);
    this.curve.svg.setAttribute("preserveAspectRatio", "none");
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Example" });
    this.slider.oninput = () => this.go(this.slider.value * STAGES.length + this.stage);
    this.counter = element("output");
    const transport = [
      button("Restart", () => this.go(0)),
      button("Back", () => this.go(this.at - 1)),
      this.toggle,
      button("Forward", () => this.go(this.at + 1)),
      button("Next example", () => this.go(this.at + STAGES.length)),
    ];
    this.node = element("div", { class: "lx-player" },
      this.sentence.node,
      element("div", { class: "panels" }, ...this.panels.map(([canvas]) => canvas.svg)),
      this.caption,
      element("div", { class: "controls" },
        element("div", { class: "transport" }, ...transport, this.speed),
        element("div", { class: "stages" }, ...this.stages),
        element("div", { class: "timeline" }, this.curve.svg, this.slider),
        this.counter));
    parent.append(this.node);
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("lx-step", (event) => this.click(event), { signal });
    addEventListener("lx-play", () => this.play(!this.playing), { signal });
    addEventListener("resize", () => this.show(this.at), { signal });
  }

  get stage() { return this.at % STAGES.length; }
  get example() { return Math.floor(this.at / STAGES.length); }
  get running() { return this.playing && !SPEEDS[this.speed.value]; }
  get shownStage() { return this.running || this.at === this.last ? RUNNING : this.stage; }

  /** Other settings on the same text keep the place. */
  load({ trace, alone }) {
    if (this.source === trace) return;
    Object.assign(this, { source: trace, trace: unpack(trace), alone });
    this.last = this.trace.steps.length * STAGES.length - 1;
    this.slider.max = this.trace.steps.length - 1;
    this.stages[2].textContent = this.trace.softmax ? "All words" : STAGES[2];
    const { curve } = this.trace;
    const points = curve.map((loss, at) => `${(100 * at) / (curve.length - 1 || 1)} ${30 - (29 * loss) / Math.max(...curve)}`);
    this.curve.frame(0, (canvas) => canvas.put("loss", "path", { d: `M0 30L${points.join("L")}V30z` }));
    if (this.trace.wholeRun) this.speed.value = "Whole run";
    const text = JSON.stringify([this.trace.words, this.trace.sentences]);
    const isNewText = shownText !== undefined && shownText !== text;
    shownText = text;
    this.go(this.opening(isNewText));
  }

  opening(isNewText) {
    const [example, stage] = this.trace.opening;
    if (!isNewText && example === 0) {
      if (this.at !== undefined) return this.at;
      const asked = parseInt(inAddress("at"));
      if (this.alone && asked >= 0) return asked;
    }
    return example * STAGES.length + stage;
  }

  /** A key or a clicker. In a lesson it walks one example or plays the run, then the lesson moves on. */
  click(event) {
    if (this.trace.wholeRun) {
      if (this.playing || this.at === this.last || event.detail < 0) return;
      event.preventDefault();
      return this.play(true);
    }
    const stage = this.stage + event.detail;
    if (!this.alone && (this.playing || this.example > 0 || stage < 0 || stage > UPDATE)) return;
    event.preventDefault();
    this.go(this.at + event.detail);
  }

  go(at) {
    this.at = at;
    this.play(false);
  }

  play(playing) {
    this.playing = playing;
    this.due = 0;
    labelled(this.toggle, playing ? "Pause" : "Play");
    this.caption.ariaLive = playing ? "off" : "polite";
    this.show(playing && this.at === this.last ? 0 : this.at);
    if (this.alone) keep("at", this.node, () => this.at);
  }

  show(at) {
    this.at = Math.max(0, Math.min(at, this.last));
    const { trace, example, running } = this;
    const step = trace.steps[example];
    if (!running) this.sentence.draw(trace, step);
    this.caption.replaceChildren(...caption(trace, step, this.shownStage));
    this.stages.forEach((button, stage) => (button.ariaPressed = !running && stage === this.stage));
    this.slider.value = example;
    const loss = trace.curve[Math.floor((example * trace.curve.length) / trace.steps.length)];
    this.counter.textContent = `example ${example + 1} of ${trace.steps.length}\npass ${step.epoch + 1}, mean loss ${fixed(loss)}`;
    this.node.classList.toggle("running", this.shownStage === RUNNING);
    this.node.dataset.at = this.at;
    if (this.request) return;
    this.time = performance.now();
    this.request = requestAnimationFrame(() => this.frame());
  }

  advance(elapsed) {
    const { length } = this.trace.steps;
    this.due += elapsed / (SPEEDS[this.speed.value] || WHOLE_RUN_MS / length);
    const moves = Math.floor(this.due);
    this.due -= moves;
    const byStage = this.speed.selectedIndex === 0;
    if (moves) this.show(byStage ? this.at + moves : (this.example + moves) * STAGES.length + UPDATE);
    if (this.at === this.last) this.play(false);
  }

  frame() {
    const elapsed = Math.min(100, performance.now() - this.time);
    this.time = performance.now();
    if (this.playing) this.advance(elapsed);
    const step = this.trace.steps[this.example];
    const stage = this.shownStage;
    const layers = this.stage === UPDATE ? step.after : step.before;
    const moving = this.panels.map(([canvas, paint]) =>
      canvas.frame(elapsed, () => paint(canvas, this.trace, step, stage, layers)));
    this.request = (this.playing || moving.includes(true)) && requestAnimationFrame(() => this.frame());
    this.node.dataset.still = !this.request;
  }

  close() {
    this.listening.abort();
    cancelAnimationFrame(this.request);
    this.node.remove();
  }
}

export function draw({ data, parentElement }) {
  const player = (parentElement.player ??= new Player(parentElement));
  player.load(data);
  return () => {
    player.close();
    delete parentElement.player;
  };
}
