// A live rack round: tiles, countdown, entry and verdicts. The server judges; this only shows.
import { KEEP_FOCUS, button, chip, el, fill, hasKeyboard, liveLine, onKeys, say } from "./dom.js";
import { Outbox } from "./outbox.js";
import { wordBuilder } from "./typing.js";

const HURRY = 5;

export function countdown(remaining, seconds, signal, onend) {
  const deadline = performance.now() + remaining * 1000;
  const number = el("span.clock", { role: "timer", "aria-label": "Seconds left" });
  const bar = el(".bar", {}, el("i"));
  const left = () => Math.max(0, (deadline - performance.now()) / 1000);
  const timer = setInterval(draw, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  function draw() {
    number.textContent = Math.ceil(left());
    bar.firstChild.style.width = `${(100 * left()) / seconds}%`;
    for (const node of [number, bar]) node.classList.toggle("pr-hurry", left() <= HURRY);
    if (!left()) {
      clearInterval(timer);
      queueMicrotask(() => onend?.());
    }
  }
  draw();
  return { number, bar, left };
}

// Resolves, when time is up or the player ends it, with the entries that came too late.
export function playRound(root, round, pageSignal, { canEnd = true } = {}) {
  const stop = new AbortController();
  pageSignal.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  const { promise, resolve } = withResolvers();
  const builder = wordBuilder(round, submit);
  const { input, shuffle } = builder;
  const verdict = liveLine();
  const [score, found, left] = [el("b"), el(".chips.centred", { "aria-label": "Words found" }), el("p.left")];
  const late = [];
  const clock = countdown(round.remaining, round.seconds, stop.signal, end);
  const outbox = new Outbox(round.id, {
    onanswer,
    onwait: () => say(verdict, `Reconnecting. Not saved yet: ${outbox.waiting.length}`, "warn"),
    onrefusal: (refusal) => say(verdict, refusal.message, "bad"),
  });

  function onanswer(answer) {
    showProgress(answer);
    late.push(...answer.verdicts.filter((entry) => entry.verdict === "too late").map((entry) => entry.text));
    const last = answer.verdicts.at(-1);
    if (last.verdict === "valid") say(verdict, `✓ ${last.text} +${last.points}`, "good");
    else say(verdict, `${last.text}: ${last.verdict}`, last.verdict === "already found" ? "warn" : "bad");
    if (answer.finished) end();
  }

  function showProgress(state) {
    score.textContent = state.score;
    fill(found, state.found.map(({ word, points }) => chip(word, points, "found")).reverse());
    fill(left, "Left to find", state.left.map(([length, count]) =>
      el("span", { "data-done": !count }, `${length} letters: `, el("b", {}, String(count)))));
  }

  function submit() {
    const words = builder.take();
    if (clock.left() && !stop.signal.aborted) words.forEach((word) => outbox.add(word));
  }

  async function end() {
    if (stop.signal.aborted) return;
    stop.abort();
    input.disabled = true;
    await outbox.flush();
    resolve(late);
  }

  input.addEventListener("input", () => /\S\s/.test(input.value) && submit());
  onKeys(root, stop.signal, (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (event.key === " " && !input.value) shuffle();
      else submit();
    } else if (event.key.length === 1 || event.key === "Backspace") input.focus();
  });
  fill(root,
    el(".status", {}, clock.number, el("span.quiet", {}, describe(round)), el("span.score", {}, score, " points")),
    clock.bar,
    builder.rack,
    builder.form,
    verdict,
    el(".actions", {}, button("Shuffle", shuffle, "plain", { ...KEEP_FOCUS, title: "Space" }), builder.buttons),
    found,
    left,
    canEnd && el(".actions", {}, button("End round", end, "link")),
  );
  showProgress(round);
  if (hasKeyboard()) input.focus({ preventScroll: true });
  return promise;
}

export function describe(round) {
  if (round.daily_slot) return `Daily, rack ${round.daily_slot} of 3`;
  const kind = { dealt: "ranked", challenge: "challenge, unranked" }[round.origin] ?? round.origin;
  return kind[0].toUpperCase() + kind.slice(1);
}

function withResolvers() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, resolve };
}
