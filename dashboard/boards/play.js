// The rack round from start to result. `data.start` is the request that deals one.
import { api, insist } from "./api.js";
import { button, choice, el, fill, liveLine, onKeys, say, select, tileRow } from "./dom.js";
import { resultView } from "./result.js";
import { playRound } from "./round.js";

// A typist runs past the deadline, so Enter deals again only after this long without typing.
const QUIET = 800;
const TITLE = [..."PRIMERACK"].map((letter, place) => ({ letter, points: [3, 1, 1, 3, 1, 1, 1, 3, 5][place] }));

export default async function (root, page) {
  const start = { ...page.data.start };
  const notice = liveLine();
  let idle = true;
  let lastTyping = -QUIET;
  let redraw = welcome;

  const canDeal = () => !page.data.none_left;
  const dealButton = (label) =>
    canDeal() ? button([label, el("kbd", {}, "Enter")], deal, "primary") : el("p.note", {}, page.data.none_left);

  function welcome() {
    fill(root, el(".welcome", {},
      tileRow(TITLE, "small"),
      el("h2", {}, page.data.title),
      el("p.quiet", {}, page.data.about),
      el(".actions", {}, dealButton("Start")),
      notice,
      page.data.lexicons && settings(start, page.data.lexicons)));
  }

  async function deal() {
    if (!idle || !canDeal()) return;
    idle = false;
    try {
      await run(await api("rounds", start));
    } catch (refusal) {
      say(notice, refusal.message, "bad");
      idle = true;
    }
  }

  async function run(round) {
    idle = false;
    let late = [];
    if (!round.result) {
      root.closest("[data-testid=stMain]")?.scrollTo(0, 0);
      late = await playRound(root, round, page.signal);
      const onwait = () => say(root.querySelector(".pr-verdict"), "Reconnecting. The round is not saved yet.", "warn");
      try {
        round = await insist(`rounds/${round.id}/finish`, {}, { signal: page.signal, onwait });
      } catch (refusal) {
        welcome();
        throw refusal;
      }
      lastTyping = performance.now();
      if (start.kind === "daily") page.tell(round.id);
    }
    say(notice, "");
    redraw = () => {
      const actions = [
        start.kind !== "challenge" && dealButton("Next rack"),
        page.data.lexicons && button("Settings", () => (redraw = welcome)()),
      ];
      fill(root, resultView(round, { actions, late }));
      root.querySelector(".pr-actions").after(notice);
    };
    redraw();
    idle = true;
  }

  page.onchange = () => idle && !canDeal() && redraw();
  onKeys(root, page.signal, (event) => {
    if (!idle) return;
    if (event.key.length === 1) lastTyping = performance.now();
    if (event.key === " ") event.preventDefault();
    if (event.key === "Enter") {
      event.preventDefault();
      if (performance.now() - lastTyping > QUIET) deal();
    }
  });
  welcome();
  try {
    const { round } = await insist("rounds/current", null, page);
    const earlier = round ?? (page.data.last && (await insist(`rounds/${page.data.last}`, null, page)));
    if (earlier && idle) await run(earlier);
  } catch (refusal) {
    say(notice, refusal.message, "bad");
    idle = true;
  }
}

function settings(start, lexicons) {
  const set = (name) => (value) => (start[name] = value);
  const options = (usual, current, unit) =>
    [...new Set([...usual, current])].sort((a, b) => a - b).map((value) => [value, `${value} ${unit}`]);
  const toggle = (name, label) =>
    el("label", {}, el("input", { type: "checkbox", checked: start[name], onchange: (event) => set(name)(event.target.checked) }), label);
  const isPractice = start.blanks || start.bingo || start.common || start.rack;
  return [
    el(".settings", {},
      choice("Tiles", options([7, 8], start.tiles, "tiles"), start.tiles, set("tiles")),
      choice("Time", options([20, 30, 60, 120], start.seconds, "s"), start.seconds, set("seconds")),
      lexicons.length > 1 && select("Lexicon", lexicons, start.lexicon, set("lexicon"))),
    el("details.practice", { open: Boolean(isPractice) },
      el("summary", {}, "Practice options (unranked)"),
      el(".settings", {},
        choice("Blanks", [[0, "No blank"], [1, "1 blank"], [2, "2 blanks"]], start.blanks ?? 0, set("blanks")),
        toggle("bingo", "A word that uses every tile"),
        toggle("common", "Common words only"),
        el("input.input", { placeholder: "Your own rack", "aria-label": "Your own rack", maxlength: 40, value: start.rack,
          oninput: (event) => set("rack")(event.target.value) }))),
  ];
}
