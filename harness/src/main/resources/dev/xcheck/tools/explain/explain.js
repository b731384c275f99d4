// Shows frames that the Java model has drawn. Nothing here knows what a stream is.
const byId = id => document.getElementById(id);
const film = JSON.parse(byId("film").dataset.film);
const log = byId("log");
const steps = [...log.querySelectorAll("a")];
const release = byId("release");
let current = 0;
// The address ends in #STEP&NAME=VALUE&..., with every choice that the page shows.
const view = new URLSearchParams();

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
  byId("policies").innerHTML = markup(film.policies[current] ?? []);
  byId("compare").hidden = !(current in film.policies);
  byId("other").innerHTML = other ? markup(other) : "";

  // Only the log scrolls: scrollIntoView would move a narrow page too.
  const lowest = step.offsetTop + 2 * step.offsetHeight - log.clientHeight;
  log.scrollTop = Math.min(Math.max(log.scrollTop, lowest), step.offsetTop - step.offsetHeight);
}

function remember(choices) {
  Object.entries(choices).forEach(([name, value]) => view.set(name, value));
  history.replaceState(null, "", `#${current + 1}&${view}`);
}

function go(index) {
  show(index);
  remember({ beside: release.value });
}

function markDepartures() {
  steps.forEach((step, index) => step.classList.toggle("differs", index in departures()));
}

// A choice that the address does not name stays as it is.
function followAddress() {
  const [step, ...choices] = location.hash.slice(1).split("&");
  new URLSearchParams(choices.join("&")).forEach((value, name) => view.set(name, value));
  if ([...release.options].some(option => option.value === view.get("beside"))) release.value = view.get("beside");
  markDepartures();
  go(/^\d+$/.test(step) ? step - 1 : Number(byId("film").dataset.step));
}

byId("back").addEventListener("click", () => go(current - 1));
byId("next").addEventListener("click", () => go(current + 1));
byId("compare").addEventListener("click", () => byId("policies").scrollIntoView({ block: "center" }));
byId("slider").addEventListener("input", event => go(event.target.value - 1));
// On a phone, the list lies below the drawing.
log.addEventListener("click", () => byId("film").scrollIntoView({ block: "start" }));
window.addEventListener("hashchange", followAddress);
release.addEventListener("change", () => {
  markDepartures();
  go(current);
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

followAddress();
