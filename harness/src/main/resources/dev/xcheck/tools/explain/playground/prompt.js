
// Sends the page's forms. Each acts on the script that this page shows, and brings back a new page.
const { query, draft } = byId("playground").dataset;
const commands = byId("prompt").elements.commands;
history.replaceState(null, "", `/?${query}${location.hash}`);
byId("save")?.setAttribute("href", `/playground.case?${query}`);
commands.value ||= decodeURIComponent(draft);

for (const form of document.forms) {
  form.addEventListener("submit", () => {
    // A redirect keeps what follows the #, so the next page has the same choices. It opens at its own step.
    form.action = `/?${query}#&${view}`;
    byId("script").elements.step.value = current + 1;
  });
  form.addEventListener("formdata", event => event.formData.set("commands", commands.value));
}

// The second click of a double click may land on the next page.
for (const button of document.querySelectorAll(".run")) {
  button.addEventListener("click", event => event.detail > 1 && event.preventDefault());
}

commands.addEventListener("keydown", event => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    byId("run").click();
  }
});

// On a phone, the keyboard would cover the drawing.
if (!matchMedia("(pointer: coarse)").matches) commands.focus({ preventScroll: true });
