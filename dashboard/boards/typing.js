// Putting a word together, from keys or from taps on tiles. Only for show: the server spells it.
import { KEEP_FOCUS, WORDS, button, columns, el, fill, hasKeyboard, tileFace } from "./dom.js";

// The capital that a key stands for, among these letters; "" if there is none.
export function letterFor(key, letters, typedAs) {
  const known = letters.join("");
  const upper = key.toUpperCase();
  const forms = [typedAs[key], upper, upper.normalize("NFD")[0], ".-".includes(key) && "·"];
  return forms.find((form) => form && [...form].every((character) => known.includes(character))) ?? "";
}

// A rack and the line it fills. `onsubmit` is called for a form's own submit and for the Enter button.
export function wordBuilder({ tiles: faces, typed_as: typedAs }, onsubmit) {
  const letters = faces.map((tile) => tile.letter);
  const input = el("input.entry", {
    ...WORDS, "aria-label": `Type a word from ${letters.join(", ")}`, maxlength: 40, enterkeyhint: "send",
    placeholder: hasKeyboard() ? "Type a word" : "Tap the tiles, or type here",
    autocomplete: "off", autocorrect: "off", autocapitalize: "none", spellcheck: "false",
  });
  const tiles = faces.map((face) => {
    const tile = { letter: face.letter, used: false };
    tile.node = el("button.tile", { ...KEEP_FOCUS, type: "button", tabindex: -1, "aria-label": face.letter, onclick: () => tap(tile) }, tileFace(face));
    return tile;
  });
  const rack = el(".tiles.big", { ...WORDS, style: columns(tiles) }, tiles.map((tile) => tile.node));

  function tap(tapped) {
    if (tapped.letter === "?") return input.focus(); // only the player knows which letter it stands for
    const tile = [tapped, ...tiles].find(({ letter, used }) => letter === tapped.letter && !used);
    if (!tile) return;
    tile.used = true;
    write(input.value + tile.letter);
  }

  function shade() {
    let typed = [...input.value].map((key) => letterFor(key, letters, typedAs) || " ").join("");
    for (const tile of [...tiles].sort((a, b) => b.letter.length - a.letter.length || b.used - a.used)) {
      tile.used = typed.includes(tile.letter);
      tile.node.classList.toggle("pr-used", tile.used);
      typed = typed.replace(tile.letter, " ");
    }
  }

  function write(text) {
    if (text !== input.value) input.value = text;
    shade();
  }

  // The page would show a Turkish i as I, which is another tile.
  input.addEventListener("input", () => write(input.value.replaceAll("i", typedAs.i ?? "i")));
  return {
    input,
    rack,
    form: el("form", { onsubmit: (event) => (event.preventDefault(), onsubmit()) }, input),
    buttons: [
      button("⌫", () => write(input.value.slice(0, -1)), "plain", { ...KEEP_FOCUS, "aria-label": "Delete a letter" }),
      button("Enter", () => input.value && onsubmit(), "primary", KEEP_FOCUS),
    ],
    // Empties the line, and returns its words.
    take() {
      const words = input.value.split(/\s+/).filter(Boolean);
      write("");
      return words;
    },
    shuffle() {
      const order = tiles.map((tile) => [Math.random(), tile.node]).sort((a, b) => a[0] - b[0]);
      fill(rack, order.map(([, node]) => node));
    },
  };
}
