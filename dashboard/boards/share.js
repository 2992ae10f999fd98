// A result to pass on.
import { copyBox, fill } from "./dom.js";

export default function (root, { data }) {
  fill(root, copyBox(data.text, "Your result, to share"));
}
