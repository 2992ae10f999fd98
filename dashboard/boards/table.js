// A table whose rows open. The HTML is made, and its text escaped, in dashboard/widgets.py.
export default function (root, page) {
  page.onchange = () => {
    if (root.dataset.rows === String(page.data.ids)) return;
    root.dataset.rows = page.data.ids;
    root.innerHTML = page.data.html;
    root.querySelectorAll("tbody tr").forEach((row, place) => {
      const opener = Object.assign(document.createElement("button"), { type: "button", className: "pr-opener" });
      opener.append(...row.firstChild.childNodes);
      row.firstChild.append(opener);
      row.addEventListener("click", () => {
        // The dialog that opens is outside the app's element, so it would not know the theme.
        document.body.style.colorScheme = getComputedStyle(root).colorScheme;
        page.tell(page.data.ids[place]);
      });
    });
  };
  page.onchange();
}
