// Building pages from nodes. Strings become text nodes, so no user's text is ever read as HTML.

export function el(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.map((name) => `pr-${name}`));
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, kind = "plain", props = {}) =>
  el(`button.button.${kind}`, { type: "button", onclick, ...props }, label);

// For a step that can't be undone: the first press only asks.
export function sureButton(label, onclick) {
  const node = button(label, () => {
    if (node.textContent !== label) return onclick();
    node.textContent = `${label}? Press again`;
    setTimeout(() => (node.textContent = label), 4000);
  }, "link");
  return node;
}

// For buttons pressed in mid-word: they must not take the focus, or open a phone's keyboard.
export const KEEP_FOCUS = { onmousedown: (event) => event.preventDefault() };

export const WORDS = { translate: "no" };

export const tileFace = ({ letter, points }) => [
  el("span", { "data-long": letter.length > 1 }, letter),
  el("sub", {}, String(points)),
];

export const tileRow = (tiles, size = "big") =>
  el(`.tiles.${size}`, { ...WORDS, style: columns(tiles) }, tiles.map((tile) => el(".tile", {}, tileFace(tile))));

export const columns = (tiles) => `--count: ${tiles.length > 9 ? Math.ceil(tiles.length / 2) : tiles.length}`;

export const chip = (text, points, kind = "plain") =>
  el(`span.chip.${kind}`, WORDS, text, points != null && el("small", {}, String(points)));

// `rows` are lists of cells; a row with `own` set is kept in sight.
export function table(head, rows) {
  const numeric = (column) => rows.some((row) => typeof row[column] === "number");
  const cells = (tag, row) =>
    row.map((cell, column) => el(numeric(column) ? `${tag}.number` : tag, {}, el("bdi", {}, cell)));
  return el(".scroll", {}, el("table.table", {},
    el("thead", {}, el("tr", {}, cells("th", head))),
    el("tbody", WORDS, rows.map((row) => el(row.own ? "tr.own" : "tr", {}, cells("td", row)))),
  ));
}

export const section = (title, ...children) => el("section", {}, el("h4", {}, title), ...children);

// A row of buttons of which one is chosen. `options` are [value, label] pairs.
export function choice(label, options, value, onchoose) {
  const buttons = options.map(([option, text]) =>
    button(text, (event) => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === event.currentTarget);
      onchoose(option);
    }, "pill", { ...KEEP_FOCUS, "aria-pressed": String(option === value) }));
  return el(".choice", { role: "group", "aria-label": label }, buttons);
}

export function select(label, options, value, onchoose) {
  return el("select.select", { "aria-label": label, onchange: (event) => onchoose(event.target.value) },
    options.map((option) => el("option", { selected: option === value }, option)));
}

export const liveLine = () => el("p.verdict", { role: "status", "aria-live": "polite" });

export function say(line, text, kind = "") {
  line.dataset.kind = kind;
  line.textContent = text;
}

export const hasKeyboard = () => matchMedia("(hover: hover)").matches;

// Hears keys that no other control has a use for, and keeps them from Streamlit's hotkeys.
export function onKeys(root, signal, handle) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // AltGr shows as both
    if (isShortcut || event.isComposing || key === "Tab" || !root.checkVisibility?.() && root.offsetParent === null) return;
    const ours = target.matches(".pr-entry");
    if (!ours && target.closest("input, textarea, select, [role=dialog], [role=listbox], [role=menu]")) return;
    // A control reached with Tab keeps its own Enter and Space.
    if (!ours && (key === "Enter" || key === " ") && target.matches("button, a, summary") && target === tabbedTo) return;
    if (key.length === 1) event.stopPropagation();
    handle(event);
  }, { capture: true, signal });
}

let tabbedTo = null;
document.addEventListener("keyup", (event) => {
  if (event.key === "Tab" || event.key.startsWith("Arrow")) tabbedTo = event.target;
}, true);
document.addEventListener("pointerdown", () => (tabbedTo = null), true);

// Text to pass on, shown as well as copied: a page on a plain LAN address has no clipboard.
export function copyBox(text, label) {
  const lines = text.split("\n").length;
  const box = el("textarea.copy", { readonly: true, rows: lines, "aria-label": label, wrap: "off" }, text);
  const copy = button("Copy", () => {
    box.select();
    const copied = navigator.clipboard?.writeText(text) ?? (document.execCommand("copy") && Promise.resolve());
    Promise.resolve(copied).then(() => (copy.textContent = "Copied"), () => {});
  });
  return el(".copy-row", {}, box, copy);
}
