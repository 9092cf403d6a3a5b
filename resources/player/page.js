
// The screens of the kit and of the live game. Names reach them only as text.
//
// kit.js or live.js follows, and defines `keeper`, which holds the answers: it has `join`,
// `refresh`, `pick` and `handIn`, and calls the `show…` functions here.

const byId = (id) => document.getElementById(id);
const quiz = JSON.parse(byId("quiz").textContent);
const seats = new Seats(quiz.key);
const SCREENS = ["welcome", "play", "review", "news", "finish"];
const FEW_OPTIONS = 4;
const DOUBLE_TAP_MS = 500;

let paper = null; // The leaves on offer, each {number, picture, options, pick}, and how to play them.
let place = 0; // In the paper's leaves. One past the last is the review.
let chosen = { species: null, confidence: null };
const lookedAt = new Map(); // Seconds so far, for each leaf that the player has turned away from.
let zoomClosedAt = -Infinity;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function picture(src) {
  return element("img", { loading: "lazy", src, alt: "" });
}

function showScreen(name) {
  if (byId(name).hidden) scrollTo(0, 0);
  for (const each of SCREENS) byId(each).hidden = each !== name;
  if (name !== "play") closeZoom();
  if (name !== "play" && name !== "review") paper = null;
}

function showPlayer(nickname) {
  for (const button of document.querySelectorAll(".leave")) {
    button.replaceChildren("Not ", element("bdi", {}, nickname), "?");
  }
}

// Joining

function showWelcome() {
  const returning = seats.all().map((seat) => {
    const onclick = () => {
      seats.sit(seat);
      keeper.refresh();
    };
    return element("button", { className: "button", onclick }, `I am ${seat.nickname}: go on`);
  });
  const some = quiz.species.slice(0, FEW_OPTIONS);
  byId("parade").replaceChildren(...some.map((species) => picture(species.pictures[0])));
  byId("about").textContent = quiz.about;
  byId("note").textContent = quiz.note;
  byId("returning").replaceChildren(...returning);
  byId("who").textContent = returning.length ? "Someone else? Your nickname" : "Your nickname";
  byId("group").hidden = !quiz.asksGroup;
  byId("joining").reset();
  lookedAt.clear();
  showScreen("welcome");
}

byId("joining").addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("start").disabled = true;
  await keeper.join(byId("nickname").value.trim(), byId("group").value.trim());
  byId("start").disabled = false;
});

for (const button of document.querySelectorAll(".leave, #again")) {
  button.addEventListener("click", () => {
    seats.sit(null);
    keeper.refresh();
  });
}

// The time spent on the leaf in view, which stands still while the page is hidden

const stopwatch = {
  seconds: 0,
  since: null,
  lap() {
    if (this.since !== null) this.seconds += (performance.now() - this.since) / 1000;
    this.since = document.hidden ? null : performance.now();
    return this.seconds;
  },
  restart(seconds) {
    this.lap();
    this.seconds = seconds;
  },
};
document.addEventListener("visibilitychange", () => stopwatch.lap());

// A leaf and its options

function optionRow(species, number) {
  const row = byId("option").content.firstElementChild.cloneNode(true);
  row.querySelector("i").textContent = species.name;
  row.querySelector(".small").textContent = species.common;
  row.querySelector("input").addEventListener("change", () => choose({ species: number }));
  for (const address of species.pictures) {
    const reference = picture(address);
    reference.addEventListener("click", () => chosen.species === number && enlarge(address));
    row.querySelector(".pictures").append(reference);
  }
  return row;
}

const rows = quiz.species.map(optionRow);
const sureness = quiz.confidences.map(([confidence, words]) =>
  element("button", { value: confidence, onclick: () => choose({ confidence }) }, words),
);
byId("sureness").append(...sureness);
byId("sureness").hidden = !sureness.length;

/** Fresh news of the leaf in view leaves the player's search and choice alone. */
function showPaper(next) {
  const same = paper && paper.title === next.title;
  paper = next;
  if (!same) turnTo(nextUnanswered(0));
  else if (place < paper.leaves.length) showChoice();
  else showReview();
}

function nextUnanswered(from) {
  const found = paper.leaves.findIndex((leaf, each) => each >= from && !leaf.pick);
  return paper.together ? 0 : found < 0 ? paper.leaves.length : found;
}

function turnTo(next) {
  place = next;
  const leaf = paper.leaves[place];
  if (!leaf) return showReview();
  const few = leaf.options.length <= FEW_OPTIONS;
  byId("count").textContent = paper.title || `Leaf ${place + 1} of ${paper.leaves.length}`;
  Object.assign(byId("progress"), { max: paper.leaves.length, value: place });
  byId("leaf").src = leaf.picture;
  Object.assign(byId("search"), { value: "", hidden: few });
  byId("options").classList.toggle("few", few);
  byId("options").replaceChildren(...leaf.options.map((number) => rows[number]));
  byId("turning").hidden = paper.together;
  byId("sending").hidden = byId("countdown").hidden = !paper.together;
  byId("back").disabled = place === 0;
  chosen = { species: null, confidence: null, ...leaf.pick };
  stopwatch.restart(Math.max(leaf.pick ? leaf.pick.seconds : 0, lookedAt.get(leaf.number) || 0));
  closeZoom();
  showScreen("play");
  showChoice();
  byId("options").scrollTop = 0;
  if (leaf.pick) rows[chosen.species].scrollIntoView({ block: "nearest" });
}

function showChoice() {
  const { species, confidence } = chosen;
  const found = quiz.species.map((each) => fitsSearch(each, byId("search").value));
  rows.forEach((row, each) => {
    row.hidden = !found[each] && each !== species;
    row.classList.toggle("chosen", each === species);
    row.querySelector("input").checked = each === species;
  });
  byId("nothing").hidden = found.includes(true);
  for (const button of sureness) {
    button.setAttribute("aria-pressed", button.value === String(confidence));
  }
  const unsure = sureness.length > 0 && confidence === null;
  byId("answer").disabled = species === null || unsure;
  byId("answer").textContent =
    species === null ? "Pick a species" : unsure ? "How sure?" : `It is ${quiz.species[species].name}`;
  const { pick } = paper.leaves[place];
  const saved = pick && pick.species === species;
  byId("sent").textContent =
    species === null ? "Pick a species" : saved ? "Saved. You can still change it." : "Sending…";
}

function choose(change) {
  chosen = { ...chosen, ...change };
  showChoice();
  if (paper.together && chosen.species !== null) sendChoice();
}

function sendChoice() {
  const leaf = paper.leaves[place];
  const pick = { ...chosen, seconds: stopwatch.lap() };
  if (!paper.together) leaf.pick = pick;
  keeper.pick(leaf.number, pick);
}

function leaveFor(next) {
  lookedAt.set(paper.leaves[place].number, stopwatch.lap());
  turnTo(next);
}

byId("search").addEventListener("input", showChoice);
byId("back").addEventListener("click", () => leaveFor(place - 1));
byId("skip").addEventListener("click", () => leaveFor(place + 1));
byId("answer").addEventListener("click", () => {
  const before = paper;
  sendChoice();
  if (paper === before) turnTo(nextUnanswered(place + 1));
});

// An enlarged picture has an entry in the history, so that Back closes it

function enlarge(address, whole = false) {
  attempt(() => history.pushState({ ...history.state, zoomed: true }, ""));
  byId("zoomed").src = address;
  byId("zoom").classList.toggle("whole", whole);
  byId("zoom").hidden = false;
  byId("zoom").focus();
}

function closeZoom() {
  if (byId("zoom").hidden) return;
  byId("zoom").hidden = true;
  if (history.state && history.state.zoomed) history.back();
}

byId("enlarge").addEventListener("click", () => {
  if (byId("zoom").hidden) enlarge(byId("leaf").src, true);
});
byId("zoom").addEventListener("click", (event) => {
  zoomClosedAt = event.timeStamp;
  closeZoom();
});
addEventListener("popstate", () => {
  byId("zoom").hidden = true;
  seats.sit(seats.own);
});

// The second tap of a double tap would land on whatever the picture covered.
function ignoreSecondTap(event) {
  if (event.timeStamp - zoomClosedAt > DOUBLE_TAP_MS) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreSecondTap, true);

// Before handing in, and between leaves

function showReview() {
  const tiles = paper.leaves.map((leaf, each) => {
    const said = leaf.pick ? element("i", {}, quiz.species[leaf.pick.species].name) : "No answer";
    return element("button", { onclick: () => turnTo(each) }, picture(leaf.picture), said);
  });
  const left = paper.leaves.filter((leaf) => !leaf.pick).length;
  byId("answers").replaceChildren(...tiles);
  byId("hand-in").textContent = left ? `Answer the ${left} left` : "Hand them in";
  byId("hand-in").onclick = () => (left ? turnTo(nextUnanswered(0)) : keeper.handIn());
  showScreen("review");
}

function showNews({ title, tone = "", picture = "", lines = [], ranking = [] }) {
  const places = ranking.map(({ place, name, score, own }) =>
    element("li", { className: own ? "own" : "" }, String(place), element("bdi", {}, name), score),
  );
  Object.assign(byId("title"), { textContent: title, className: tone });
  byId("shown").hidden = !picture;
  if (picture) byId("shown").src = picture;
  byId("lines").replaceChildren(...lines.map((line) => element("p", {}, line)));
  byId("ranking").replaceChildren(...places);
  showScreen("news");
}
