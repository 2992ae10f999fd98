// The study quiz: a card, then its words with their hooks and definitions.
import { insist } from "./api.js";
import { KEEP_FOCUS, button, chip, choice, el, fill, hasKeyboard, liveLine, onKeys, say, table, tileRow } from "./dom.js";
import { wordBuilder } from "./typing.js";

const GRADES = [[1, "Again"], [2, "Hard"], [3, "Good"], [4, "Easy"]];
const DOUBLE_PRESS = 600; // an Enter this soon after the last one is a slip, not giving up

export default function (root, page) {
  const [verdict, words] = [liveLine(), el(".chips.centred")];
  let card, builder, typed, asked, entered, graded, summary;
  let steps = Promise.resolve();

  const onwait = () => say(verdict, "Reconnecting…", "warn");
  const call = (path, body) => insist(`cards/${path}`, body, { signal: page.signal, onwait });
  const queue = (step) => (steps = steps.then(step).catch((refusal) => say(verdict, refusal.message, "bad")));

  async function next() {
    ({ card, summary } = await call("next", page.data.request));
    [typed, graded] = [[], null];
    asked = entered = performance.now();
    if (!card) return fill(root, el(".welcome", {}, el("h3", {}, "Nothing to review now"), el("p.quiet", {}, summary)));
    builder = wordBuilder(card, enter);
    if (card.kind === "hooks") builder.input.placeholder = "Type a letter";
    say(verdict, `0 of ${card.count}`);
    fill(root,
      el("p.quiet.centred", {}, summary),
      card.kind === "hooks" ? tileRow(card.tiles) : builder.rack,
      el("p.centred", {}, card.prompt),
      builder.form,
      verdict,
      fill(words),
      el(".actions", {}, button("Show the answers", () => queue(() => check([], true)), "plain", { ...KEEP_FOCUS, title: "Enter on an empty line" }), builder.buttons));
    if (hasKeyboard()) builder.input.focus({ preventScroll: true });
  }

  function enter() {
    const entries = builder.take();
    if (!entries.length && performance.now() - entered < DOUBLE_PRESS) return;
    entered = performance.now();
    queue(() => check(entries, !entries.length));
  }

  async function check(entries, give_up) {
    if (graded || !card) return;
    typed.push(...entries);
    const state = await call(`${card.id}/check`, { typed, give_up, milliseconds: Math.round(performance.now() - asked) % 2 ** 31 });
    fill(words, state.right.map((word) => chip(`✓ ${word}`, null, "found")), state.wrong.map((word) => chip(`✗ ${word}`, null, "wrong")));
    say(verdict, `${state.right.length} of ${card.count}`);
    if (state.answers) reveal(state);
  }

  function reveal(state) {
    graded = state;
    const rows = state.answers.map((word) => [
      word.front_hooks.join(" "),
      state.right.includes(word.word) ? chip(`✓ ${word.word}`, null, "found") : chip(word.word, "missed", "wrong"),
      word.back_hooks.join(" "),
      word.definition ?? "",
    ]);
    say(verdict, `${state.right.length} of ${card.count}. This card comes back ${state.next}.`);
    fill(root,
      el("p.quiet.centred", {}, summary),
      tileRow(card.tiles),
      verdict,
      el(".actions", {}, choice("Grade", GRADES, state.grade, regrade), button(["Next card", el("kbd", {}, "Enter")], () => queue(next), "primary")),
      table(["Front", "Word", "Back", "Definition"], rows),
      state.wrong.length > 0 && el(".chips", {}, state.wrong.map((word) => chip(word, "not an answer", "wrong"))));
  }

  const regrade = (grade) => queue(async () => reveal({ ...graded, ...(await call(`${card.id}/grade`, { grade })) }));

  onKeys(root, page.signal, (event) => {
    if (!card) return;
    if (event.key === "Enter" || (event.key === " " && builder.input.value)) {
      event.preventDefault();
      if (graded) queue(() => graded && next());
      else enter();
    } else if (graded && /^[1-4]$/.test(event.key)) regrade(Number(event.key));
    else if (!graded && event.key.length === 1) builder.input.focus();
  });
  fill(root, verdict);
  queue(next);
}
