
// Builds a command from the form that is open. Its name, chosen options and client are kept in the address.
const builder = byId("builder");
const forms = [...builder.querySelectorAll("[data-command]")];
const openForm = () => forms.find(form => !form.hidden);
const picks = form => [...form.querySelectorAll(".pick input")];

function fieldWords(field) {
  const text = field.value.trim();
  const asTyped = "several" in field.dataset || /^(".*"|[^\s"']*)$/.test(text);
  return asTyped ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function optionWords(option) {
  const words = [...option.querySelectorAll(".field input")].map(fieldWords).join(" ");
  const count = "counted" in option.dataset ? String(words.split(/\s+/).filter(Boolean).length) : "";
  return [option.dataset.keyword, count, words.trim()];
}

function build() {
  const form = openForm();
  const name = form.dataset.command;
  const options = [...form.querySelectorAll(".option")].filter(option => option.querySelector(".pick input")?.checked ?? true);
  const isCommand = !name.startsWith("!") && name !== "DEBUG RELOAD";
  const client = isCommand && Number(byId("client").value) > 0 ? `@${byId("client").value}` : "";
  byId("client").parentElement.hidden = !isCommand;
  byId("built").textContent = [client, name, ...options.flatMap(optionWords)].filter(Boolean).join(" ");
  const chosen = picks(form).filter(pick => pick.checked);
  remember({ command: name, with: chosen.map(pick => pick.value).join(), client: byId("client").value });
}

// Chooses an option in place of those that it excludes, together with one that it needs.
function choose(pick) {
  const all = picks(openForm());
  all.filter(other => other.name === pick.name).forEach(other => (other.checked = other === pick));
  const needs = pick.closest(".option").dataset.needs.split(",");
  const needed = all.filter(other => needs.includes(other.value));
  if (needed.length > 0 && !needed.some(other => other.checked)) choose(needed[0]);
  // An idempotent add takes no ID but *.
  if (pick.closest(".option").querySelector("[data-role=PRODUCER]")) {
    openForm().querySelector(".part:last-child [data-role=ID]").value = "*";
  }
}

function showForm(name, options = []) {
  const chosen = forms.find(form => form.dataset.command === name) ?? forms[0];
  forms.forEach(form => (form.hidden = form !== chosen));
  byId("commands").value = chosen.dataset.command;
  for (const button of byId("common").children) button.ariaPressed = button.value === chosen.dataset.command;
  picks(chosen).filter(pick => options.includes(pick.value)).forEach(choose);
  build();
}

function showLinkedForm() {
  byId("client").value = view.get("client") ?? 0;
  showForm(view.get("command"), view.get("with")?.split(","));
}

byId("to-builder").addEventListener("click", () => builder.scrollIntoView());
for (const button of byId("common").children) button.addEventListener("click", () => showForm(button.value));
byId("commands").addEventListener("change", event => showForm(event.target.value));
builder.addEventListener("input", event => {
  if (event.target.checked) choose(event.target);
  if (event.target !== byId("commands")) build();
});
builder.addEventListener("formdata", event => event.formData.set("built", byId("built").textContent));
window.addEventListener("hashchange", showLinkedForm);
showLinkedForm();
