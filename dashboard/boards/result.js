// A finished rack round: the score, the others on the rack, and every word.
import { api } from "./api.js";
import { WORDS, button, chip, copyBox, el, fill, section, table, tileRow } from "./dom.js";
import { describe } from "./round.js";

const CHIPS_A_LENGTH = 150;

export function resultView(round, { actions = [], late = [], own = true, timeline = false } = {}) {
  const { result } = round;
  const missed = result.best_missed.map((best) => result.words.find(({ word }) => word === best));
  const invitation = el("div");
  const invalid = [...result.invalid, ...late.map((text) => ({ text, verdict: "arrived too late" }))];
  return el(".result", {},
    el(".headline", { role: "status" },
      el("p.total", {}, el("b", {}, String(round.score)), ` of ${result.possible} points`),
      el("p.quiet", {}, `${describe(round)} · ${round.found.length} of ${result.words.length} words · ${result.share}% of the points`),
      [result.standing, result.coaching].map((said) => said && el("p", {}, said))),
    tileRow(round.tiles, "small"),
    el(".actions", {}, actions, own && result.can_send && button("Challenge a friend", () => invite(round, invitation))),
    invitation,
    result.rivals.length > 0 && section("On this rack", table(["#", "Player", "Score", "Found"],
      result.rivals.map((rival) => Object.assign([rival.rank, rival.name, rival.score, el("span.quiet", {}, rival.found.join(" "))], { own: rival.is_this_game })))),
    missed.length > 0 && section("Best words missed", definitions(missed)),
    invalid.length > 0 && section("Not counted", el(".chips", {}, invalid.map(({ text, verdict }) => chip(text, verdict, "wrong")))),
    section("All words", allWords(result)),
    timeline && result.entries.length > 0 && section("As typed", table(["Seconds", "Entry", "Verdict", "Points"],
      result.entries.map((entry) => [entry.seconds.toFixed(1), entry.text, entry.verdict, entry.points]))),
  );
}

export const definitions = (words, aside = () => "") =>
  el("dl.definitions", {}, words.map((word) => [
    el("dt", {}, chip(word.word, word.points, word.found ? "found" : "plain")),
    el("dd", {}, aside(word), word.definition),
  ]));

function allWords(result) {
  const lengths = [...new Set(result.words.map((word) => word.length))].sort((a, b) => b - a);
  return lengths.map((length) => {
    const words = result.words.filter((word) => word.length === length);
    const shown = words.filter((word, place) => word.found || place < CHIPS_A_LENGTH);
    const meaning = el("p.meaning", { "aria-live": "polite" });
    const chips = shown.map((word) => {
      const finders = result.field > 1 ? ` Found by ${word.finders} of ${result.field}.` : "";
      const explain = () => fill(meaning, el("b", WORDS, word.word), ` ${word.definition ?? "(no definition)"}.${finders}`);
      return el(`button.chip.${word.found ? "found" : "plain"}`, { ...WORDS, type: "button", title: word.definition, onclick: explain },
        word.found && "✓ ", word.word, el("small", {}, String(word.points)));
    });
    const more = words.length > shown.length && el("span.quiet", {}, `and ${words.length - shown.length} more`);
    const count = `${length} letters · ${words.filter((word) => word.found).length} of ${words.length}`;
    return [el("p.label", {}, count), el(".chips", {}, chips, more), meaning];
  });
}

async function invite(round, place) {
  try {
    const { code } = await api(`rounds/${round.id}/challenge`, {});
    fill(place, el("p.quiet", {}, "Send this link, or the code ", el("b", WORDS, code), "."),
      copyBox(`${location.origin}/?challenge=${code}`, "Challenge link"));
  } catch (refusal) {
    fill(place, el("p.note.error", {}, refusal.message));
  }
}
