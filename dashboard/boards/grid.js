// The parts of a Guess game that its board and the history both show.
import { WORDS, copyBox, el, section } from "./dom.js";

export const MARKS = { G: "in place", Y: "elsewhere", "-": "not in the word" };

export function gridView({ rows, length, tries }, typed = [], fresh = false) {
  const lines = Array.from({ length: tries }, (_, number) => {
    const row = rows[number];
    const tiles = row?.tiles ?? (number === rows.length ? typed : []);
    const cells = Array.from({ length }, (_, place) => {
      const mark = row?.marks[place];
      const label = mark ? `${tiles[place]}, ${MARKS[mark]}` : (tiles[place] ?? "empty");
      return el(".cell", { role: "img", "aria-label": label, "data-mark": mark, style: `--place: ${place}` }, tiles[place]);
    });
    return el(fresh && number === rows.length - 1 ? ".row.fresh" : ".row", { role: "group", "aria-label": `Try ${number + 1}` }, cells);
  });
  return el(".grid", { ...WORDS, style: `--length: ${length}` }, lines);
}

export function verdictView({ result, rows }) {
  return el(".headline", { role: "status" },
    el("h3", {}, result.won ? `Solved in ${rows.length}: ` : "The word was ", el("span", WORDS, result.answer)),
    el("p.quiet", {}, result.definition));
}

export function recordView({ result }) {
  const most = Math.max(1, ...result.distribution.map(([, count]) => count));
  return el(".columns", {},
    section("Share", copyBox(result.share, "Share grid")),
    result.record && section("Your tries", el("p.quiet", {}, result.record),
      result.distribution.map(([tries, count]) =>
        el(".tally", {}, el("span", {}, tries), el("i", { style: `width: ${(80 * count) / most}%` }), String(count)))));
}
