// Shows frames that the Java model has drawn. Nothing here knows what a stream is.
const byId = id => document.getElementById(id);
const film = JSON.parse(byId("film").dataset.film);
const log = byId("log");
const steps = [...log.querySelectorAll("a")];
const release = byId("release");
let current = 0;

const markup = frame => frame.map(line => film.lines[line]).join("");
const departures = () => film.releases[release.value] ?? {};

function show(index) {
  if (steps.length === 0) return;
  const focused = log.contains(document.activeElement);
  steps[current].removeAttribute("aria-current");
  steps[current].tabIndex = -1;
  current = Math.max(0, Math.min(steps.length - 1, index));
  const step = steps[current];
  step.setAttribute("aria-current", "step");
  step.tabIndex = 0;
  if (focused) step.focus({ preventScroll: true });

  const other = departures()[current];
  byId("stage").hidden = false;
  byId("command").textContent = step.querySelector("code").textContent;
  byId("count").textContent = `${current + 1} of ${steps.length}`;
  byId("back").disabled = current === 0;
  byId("next").disabled = current === steps.length - 1;
  byId("slider").value = current + 1;
  byId("intended").innerHTML = markup(film.intended[current]);
  byId("same").textContent = release.value && !other ? `${release.value} is modelled alike` : "";
  byId("other-pane").hidden = !other;
  byId("other-name").textContent = release.value;
  byId("other").innerHTML = other ? markup(other) : "";

  // Only the log scrolls: scrollIntoView would move a narrow page too.
  const lowest = step.offsetTop + 2 * step.offsetHeight - log.clientHeight;
  log.scrollTop = Math.min(Math.max(log.scrollTop, lowest), step.offsetTop - step.offsetHeight);
}

function go(index) {
  show(index);
  history.replaceState(null, "", `#${current + 1}`);
}

function compare() {
  steps.forEach((step, index) => step.classList.toggle("differs", index in departures()));
}

const linkedStep = () => (/^#\d+$/.test(location.hash) ? location.hash.slice(1) - 1 : Number(byId("film").dataset.step));

byId("back").addEventListener("click", () => go(current - 1));
byId("next").addEventListener("click", () => go(current + 1));
byId("slider").addEventListener("input", event => go(event.target.value - 1));
window.addEventListener("hashchange", () => show(linkedStep()));
release.addEventListener("change", () => {
  compare();
  show(current);
});

document.addEventListener("keydown", event => {
  const moves = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: steps.length - 1 };
  if (log.contains(event.target)) Object.assign(moves, { ArrowUp: current - 1, ArrowDown: current + 1 });
  const typing = event.target.matches("input, select") || event.target.value?.length > 0 && event.target.matches("textarea");
  if (event.key in moves && !typing && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(moves[event.key]);
  }
});

// The playground sends a new page after each command, which would forget the choice of release.
if (byId("prompt")) {
  release.value = sessionStorage.release ?? release.value;
  if (release.selectedIndex < 0) release.selectedIndex = 0;
  release.addEventListener("change", () => (sessionStorage.release = release.value));
  const commands = byId("prompt").elements.commands;
  for (const suggestion of document.querySelectorAll(".suggestions button")) {
    suggestion.addEventListener("click", () => {
      commands.value = suggestion.value;
      commands.focus();
    });
  }
  commands.addEventListener("keydown", event => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      byId("run").click();
    }
  });
}

compare();
show(linkedStep());
