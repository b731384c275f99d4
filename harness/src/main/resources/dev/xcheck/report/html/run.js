async function copy(button) {
  const status = button.parentElement.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(button.dataset.text);
    status.textContent = `Copied as ${button.textContent}`;
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    const text = button.parentElement.querySelector("pre");
    text.textContent = button.dataset.text;
    text.hidden = false;
    getSelection().selectAllChildren(text);
    status.textContent = "Selected below, for you to copy";
  }
}

function openLinked() {
  const finding = document.getElementById(location.hash.slice(1))?.closest("details");
  if (finding) {
    finding.open = true;
    finding.scrollIntoView();
  }
}

document.addEventListener("click", event => {
  if (event.target.matches("button[data-text]")) copy(event.target);
});
window.addEventListener("hashchange", openLinked);
openLinked();
