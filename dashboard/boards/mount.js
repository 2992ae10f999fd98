// The one Streamlit component. It loads the module that `data.module` names and calls its default
// export with (root, page). Reruns of the page only refresh `page.data`, so a game goes on
// undisturbed; a module may set `page.onchange` to hear of them.
export default function ({ parentElement, data, setTriggerValue }) {
  let page = parentElement.primerack;
  if (!page) {
    const root = document.createElement("div");
    root.className = `pr pr-board-${data.module}`;
    parentElement.append(root);
    const stop = new AbortController();
    page = parentElement.primerack = { root, stop, signal: stop.signal };
    import(new URL(`/boards/${data.module}.js`, location.href)).then(
      (module) => page.signal.aborted || module.default(root, page),
      () => (root.textContent = "This part did not load. Check the connection and reload the page."),
    );
  }
  page.data = data;
  page.tell = (value) => setTriggerValue("event", value);
  page.onchange?.();
  return () => {
    page.stop.abort();
    page.root.remove();
    delete parentElement.primerack;
  };
}
