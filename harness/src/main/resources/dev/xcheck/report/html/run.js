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

function showAddress() {
  restoreFilters();
  const target = linked();
  if (!target) return;
  if (target.closest("[hidden]")) clearFilters();
  for (let part = target.closest("details"); part; part = part.parentElement.closest("details")) part.open = true;
  target.scrollIntoView();
}

document.addEventListener("click", event => {
  if (event.target.matches("button[data-text]")) copy(event.target);
  // A link to where the address points already changes nothing, though its target may have been closed since.
  if (event.target.closest("a")?.href === location.href) showAddress();
});
window.addEventListener("popstate", showAddress);
showAddress();
