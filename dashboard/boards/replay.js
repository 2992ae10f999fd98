// A finished game, opened from the history.
import { fill } from "./dom.js";
import { gridView, verdictView } from "./grid.js";
import { resultView } from "./result.js";

export default function (root, { data }) {
  if (data.round) fill(root, resultView(data.round, { own: data.own, timeline: true }));
  else fill(root, gridView(data.guess), verdictView(data.guess));
}
