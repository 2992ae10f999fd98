// The Guess board. A game begins with its first try, so looking at the page loses nothing.
import { api, insist, nextNumber } from "./api.js";
import { KEEP_FOCUS, WORDS, button, choice, el, fill, onKeys, section, select, sureButton, table } from "./dom.js";
import { MARKS, gridView, recordView, verdictView } from "./grid.js";
import { letterFor } from "./typing.js";

const TOAST = 2200;

export default async function (root, page) {
  const start = { ...page.data.start, hard: false };
  const [top, grid, below] = [el(".settings"), el("div"), el("div")];
  const toast = el("p.toast", { role: "alert" });
  const spoken = el("p.hidden", { role: "status", "aria-live": "polite" });
  let game, typed, toastTimer;
  let keys = Promise.resolve(); // keys pressed while a try is with the server wait their turn

  const blank = () => ({ ...page.data.alphabets[start.lexicon], rows: [], keys: {}, length: start.length, tries: page.data.tries });
  const queue = (step) => (keys = keys.then(step).catch((refusal) => pop(refusal.message)));
  const press = (key) => queue(() => handle(key));
  const canRepeat = !start.daily;

  function pop(message) {
    toast.textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), TOAST);
  }

  // Only for showing a row: the server spells the word for itself.
  function tilesOf(text) {
    const letters = game.keyboard.flat().sort((a, b) => b.length - a.length);
    const tiles = [];
    while (text) {
      tiles.push(letters.find((letter) => text.startsWith(letter)) ?? letters.map((l) => l.startsWith(text) && text).find(Boolean) ?? text[0]);
      text = text.slice(tiles.at(-1).length);
    }
    return tiles;
  }

  async function handle(key) {
    if (game.result) {
      if (key === "Enter" && canRepeat) show(blank());
      return;
    }
    if (key === "Enter") return submit();
    if (key === "Backspace") typed = tilesOf(typed).slice(0, -1).join("");
    else {
      const longer = typed + letterFor(key, game.keyboard.flat(), game.typed_as);
      if (tilesOf(longer).length <= game.length) typed = longer;
    }
    fill(grid, gridView(game, tilesOf(typed)));
  }

  async function submit() {
    if (tilesOf(typed).length < game.length) return pop("Not enough letters");
    const text = typed;
    if (!game.id) show(await api("guesses", start), text);
    const onwait = () => pop("Reconnecting…");
    const next = await insist(`guesses/${game.id}/tries`, { number: nextNumber(), text }, { signal: page.signal, onwait });
    const { tiles, marks } = next.rows.at(-1);
    spoken.textContent = tiles.map((tile, place) => `${tile} ${MARKS[marks[place]]}`).join(", ");
    show(next, "", true);
  }

  function show(state, text = "", fresh = false) {
    [game, typed] = [state, text];
    fill(grid, gridView(game, tilesOf(typed), fresh));
    fill(top, game.id ? status() : settings());
    fill(below, game.result ? ending() : keyboard());
    if (game.result && fresh && start.daily) page.tell(game.id);
  }

  function settings() {
    const change = (name) => (value) => {
      start[name] = value;
      show(blank(), name === "hard" ? typed : "");
    };
    const lexicons = Object.keys(page.data.alphabets);
    return [
      page.data.lengths && choice("Letters", page.data.lengths.map((n) => [n, String(n)]), start.length, change("length")),
      choice("Mode", [[false, "Normal"], [true, "Hard"]], start.hard, change("hard")),
      lexicons.length > 1 && select("Lexicon", lexicons, start.lexicon, change("lexicon")),
    ];
  }

  function status() {
    const giveUp = () => queue(async () => show(await api(`guesses/${game.id}/finish`, {}), "", true));
    return [
      el("span.quiet", {}, game.ranked ? "Ranked" : "Unranked", game.hard && ", hard mode"),
      !game.result && sureButton("Give up", giveUp),
    ];
  }

  function keyboard() {
    const key = (name, label = name, props = {}) =>
      el("button.key", { ...KEEP_FOCUS, type: "button", tabindex: -1, onclick: () => press(name), ...props }, label);
    const rows = game.keyboard.map((row) => row.map((tile) => {
      const mark = game.keys[tile];
      return key(tile, tile, { "data-mark": mark, "aria-label": mark && `${tile}, ${MARKS[mark]}` });
    }));
    rows.at(-1).unshift(key("Enter", "Enter", { "data-wide": true }));
    rows.at(-1).push(key("Backspace", "⌫", { "data-wide": true, "aria-label": "Delete a letter" }));
    return [
      el(".keyboard", WORDS, rows.map((row) => el("div", {}, row))),
      el("p.quiet.centred", {}, "✓ in place   ~ elsewhere in the word"),
    ];
  }

  function ending() {
    const review = el("div");
    api(`guesses/${game.id}/review`).then(
      ({ head, rows }) => fill(review, rows.length > 0 && section("How each try narrowed it", table(head, rows))),
      (refusal) => fill(review, el("p.quiet", {}, refusal.message)));
    const again = canRepeat && button(["Next word", el("kbd", {}, "Enter")], () => press("Enter"), "primary");
    return [verdictView(game), el(".actions", {}, again), review, recordView(game)];
  }

  fill(root, top, el(".stage", {}, toast, grid), spoken, below);
  show(blank());
  onKeys(root, page.signal, (event) => {
    if (event.key.length > 1 && !["Enter", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    press(event.key);
  });
  queue(async () => {
    if (page.data.last) return show(await insist(`guesses/${page.data.last}`, null, page));
    const wanted = start.day ? ["past daily"] : start.daily ? ["daily"] : ["dealt", "practice"];
    const { games } = await insist("guesses/current", null, page);
    const running = games.find((each) => wanted.includes(each.origin));
    if (running) show(running);
  });
}
