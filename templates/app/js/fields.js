// An option's control, made from its declaration on the server.

import { h } from "./dom.js";
import { form, t } from "./words.js";

/**
 * A labelled control. `onChange` gets `{ [name]: value }`, with null for an emptied one.
 * `hint` replaces the option's help. A text box takes a `placeholder`; with `live`, each keystroke
 * counts.
 */
export function field(name, values, onChange, settings = {}) {
  const declared = { ...form.fields[name], ...settings };
  const id = `option-${name}`;
  const set = (value) => onChange({ [name]: value });
  if (declared.kind === "Switch") {
    return h(".field", tickBox(id, declared.label, values[name], set), hintOf(declared));
  }
  const control = controlFor(id, declared, values[name], set);
  return h(".field", h("label", { for: id }, declared.label), control, hintOf(declared));
}

export function tickBox(id, label, checked, set) {
  const onchange = (event) => set(event.target.checked);
  return h("label.tick", h("input", { id, type: "checkbox", checked, onchange }), label);
}

/** `choices` are pairs of a value and its name. */
export function select(attributes, choices, chosen, set) {
  const options = choices.map(([value, name]) =>
    h("option", { value, selected: value === chosen }, name),
  );
  const onchange = (event) => set(event.target.value);
  return h("select", { ...attributes, onchange, onkeydown: openOnArrow }, options);
}

/** On Windows an arrow key would choose, and so act on, every option on the way. */
function openOnArrow(event) {
  if (!["ArrowUp", "ArrowDown"].includes(event.key) || !event.target.showPicker) return;
  event.preventDefault();
  event.target.showPicker();
}

function hintOf({ hint, help }) {
  const text = hint ?? help;
  return text !== "" && h("small", text);
}

function controlFor(id, declared, value, set) {
  if (declared.kind === "Several") return textList(id, declared, value, set);
  if (declared.choices.length === 0) return textBox(id, declared, value, set);
  const choices = declared.optional
    ? [["", t("automatic")], ...declared.choices]
    : declared.choices;
  return select({ id }, choices, value ?? "", (chosen) => set(chosen || null));
}

function textBox(id, { placeholder, live, label }, value, set) {
  const report = (event) => set(event.target.value.trim() || null);
  return h("input", {
    id,
    type: "text",
    value: value ?? "",
    placeholder,
    autocomplete: "off",
    "aria-label": label,
    [live ? "oninput" : "onchange"]: report,
  });
}

/** A box for each value, and an empty one for the next. */
function textList(id, declared, items, set) {
  const boxes = [...items, null].map((item, place) => {
    const before = items.slice(0, place);
    const after = items.slice(place + 1);
    const replace = (text) => set([...before, ...(text === null ? [] : [text]), ...after]);
    return textBox(place === 0 ? id : `${id}-${place}`, declared, item, replace);
  });
  return h(".list", boxes);
}
