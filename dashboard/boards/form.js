// A form that posts its fields to a route and shows a message under each wrong one.
// Afterwards it loads `data.load` ("" is this page), shows the route's message, or tells the page.
import { api } from "./api.js";
import { KEEP_FOCUS, button, el, fill, liveLine, say } from "./dom.js";

let fieldCount = 0;

export default function (root, page) {
  const { route, fields, danger, load } = page.data;
  const outcome = liveLine();
  const submit = el(`button.button.${danger ? "danger" : "primary"}`, { type: "submit" }, page.data.button);
  const controls = fields.map(control);

  async function send(event) {
    event.preventDefault();
    submit.disabled = true;
    say(outcome, "");
    let problems = {};
    try {
      const answer = await api(route, Object.fromEntries(controls.map((each) => [each.name, each.value()])));
      if (load === "") location.reload();
      else if (load) location.assign(load);
      else if (answer.message) {
        say(outcome, answer.message, "good");
        event.target.reset();
      } else page.tell({ done: true, ...answer });
    } catch (refusal) {
      problems = refusal.fields;
      if (!controls.some((each) => problems[each.name])) say(outcome, refusal.message, "bad");
    }
    submit.disabled = false;
    for (const each of controls) each.complain(problems[each.name]);
    controls.find((each) => problems[each.name])?.input.focus();
  }

  fill(root, el("form.form", { method: "post", onsubmit: send }, controls.map((each) => each.node), submit, outcome));
}

function reveal(input) {
  const toggle = button("Show", () => {
    input.type = input.type === "password" ? "text" : "password";
    toggle.textContent = input.type === "password" ? "Show" : "Hide";
  }, "link", KEEP_FOCUS);
  return toggle;
}

function control({ label, hint, options, ...props }) {
  const id = `pr-field-${++fieldCount}`;
  const tag = options ? "select" : props.type === "textarea" ? "textarea" : "input";
  const input = el(props.type === "checkbox" ? tag : `${tag}.input`,
    { ...props, id, rows: tag === "textarea" && 5, autocapitalize: "none", "aria-describedby": `${id}-note` },
    options?.map((option) => el("option", {}, option)));
  const note = el("small", { id: `${id}-note`, "aria-live": "polite" }, hint);
  const read = { checkbox: () => input.checked, number: () => Number(input.value) };
  return {
    input,
    name: props.name,
    node: el(".field", { "data-type": props.type }, el("label", { for: id }, label), input, props.type === "password" && reveal(input), note),
    value: read[props.type] ?? (() => input.value),
    complain(problem) {
      input.setAttribute("aria-invalid", Boolean(problem));
      note.textContent = problem ?? hint ?? "";
    },
  };
}
