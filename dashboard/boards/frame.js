// Mends two habits of Streamlit's own frame, on every page.
export default function (_, { signal }) {
  // On a phone the menu is a drawer over the page, and it stays open after a choice.
  const closeMenu = () => document.querySelector('[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button')?.click();
  document.addEventListener("click", ({ target }) => target.closest?.('[data-testid="stSidebarNavLink"]') && closeMenu(), { signal });
  addEventListener("popstate", closeMenu, { signal });

  // A lost connection opens a dialog that takes the keyboard. Games go on, and say so themselves.
  const watcher = new MutationObserver(() => {
    const dialog = document.querySelector("[role=dialog]");
    if (dialog?.textContent.includes("Connection error") && document.querySelector(".pr-entry, .pr-grid, .pr-room")) {
      dialog.querySelector('[aria-label="Close"]')?.click();
    }
  });
  watcher.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => watcher.disconnect());
}
