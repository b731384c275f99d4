const filters = document.querySelector(".filters");
const findings = [...document.querySelectorAll(".finding")];
const searchTexts = new Map();

function searchText(finding) {
  if (!searchTexts.has(finding)) {
    const parts = [...finding.querySelectorAll(".searched")].map(part => part.textContent);
    searchTexts.set(finding, parts.join("\n").toLowerCase());
  }
  return searchTexts.get(finding);
}

// Each control but the search has a data attribute of its name, which lists the finding's values.
function meets(finding, [name, value]) {
  return name === "search"
    ? value.toLowerCase().split(/\s+/).every(word => searchText(finding).includes(word))
    : finding.dataset[name].split(",").includes(value);
}

function applyFilters() {
  const chosen = [...new FormData(filters)].filter(([, value]) => value.trim());
  const filtering = chosen.length > 0;
  for (const finding of findings) finding.hidden = !chosen.every(filter => meets(finding, filter));
  for (const part of document.querySelectorAll(".variants, .bug, .filtered")) {
    part.hidden = !part.querySelector(".finding:not([hidden])");
  }
  if (filtering !== document.body.classList.contains("filtering")) {
    document.body.classList.toggle("filtering");
    for (const variants of document.querySelectorAll(".variants")) variants.open = filtering;
  }
  filters.querySelector(".matches").hidden = !filtering;
  filters.querySelector("output").value =
    `${findings.filter(finding => !finding.hidden).length} of ${findings.length} findings, variants included.`;
  return chosen;
}

// The address holds the filters, so that it can be sent to someone.
function filtersChanged() {
  const address = new URL(location);
  address.search = new URLSearchParams(applyFilters());
  if (linked()?.closest("[hidden]")) address.hash = "";
  history.replaceState(null, "", address);
}

function linked() {
  return document.getElementById(location.hash.slice(1));
}

function clearFilters() {
  filters.reset();
  filtersChanged();
}

function restoreFilters() {
  const given = new URLSearchParams(location.search);
  for (const control of filters.querySelectorAll("[name]")) {
    if (control.type === "checkbox") control.checked = given.has(control.name);
    else control.value = given.get(control.name) ?? "";
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  applyFilters();
}

filters.addEventListener("input", filtersChanged);
filters.addEventListener("change", filtersChanged);
filters.addEventListener("submit", event => event.preventDefault());
filters.querySelector("button").addEventListener("click", clearFilters);
