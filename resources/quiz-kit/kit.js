
// The three screens. Names reach the page only as textContent, so they stay text.

const byId = (id) => document.getElementById(id);
const quiz = JSON.parse(byId("quiz").textContent);
const STORE = `leafgui-quiz-v1-${quiz.id}`;
const FEW_OPTIONS = 4;

let sheet = recall();
let chosen = null;
let clock = null; // When the time now running began; null while no leaf is in view.

// The sheet is kept twice: storage outlasts the tab, and the tab's history serves where storage
// is refused.

function remember() {
  const text = JSON.stringify(sheet);
  attempt(() => history.replaceState({ [STORE]: text }, ""));
  attempt(() => localStorage.setItem(STORE, text));
}

function recall() {
  const kept = [() => localStorage.getItem(STORE), () => history.state[STORE]];
  const sheets = kept.map((read) => attempt(() => checked(JSON.parse(read())))).filter(Boolean);
  return sheets.sort((a, b) => b.answers.length - a.answers.length)[0] || null;
}

function checked(kept) {
  const fits = kept.answers.every((answer, leaf) => quiz.leaves[leaf].options.includes(answer));
  const whole = kept.nickname.length && Number.isInteger(kept.token) && kept.seconds >= 0;
  return fits && whole ? kept : null;
}

function attempt(action) {
  try {
    return action();
  } catch (refused) {
    return null;
  }
}

function stopClock() {
  if (clock !== null) sheet.seconds += (performance.now() - clock) / 1000;
  clock = null;
}

function startClock() {
  clock = screenName() === "play" && !document.hidden ? performance.now() : null;
}

function screenName() {
  if (!sheet) return "welcome";
  return sheet.answers.length < quiz.leaves.length ? "play" : "finish";
}

function show() {
  const screens = { welcome: showWelcome, play: showLeaf, finish: showCode };
  for (const name in screens) byId(name).hidden = name !== screenName();
  screens[screenName()]();
  startClock();
}

function picture(address, alt) {
  return Object.assign(new Image(), { loading: "lazy", src: address, alt });
}

function showWelcome() {
  const some = quiz.species.slice(0, FEW_OPTIONS);
  byId("parade").replaceChildren(...some.map((species) => picture(species.pictures[0], "")));
  const leaves = quiz.leaves.length === 1 ? "1 leaf" : `${quiz.leaves.length} leaves`;
  byId("about").textContent = `Quiz ${quiz.id}: ${leaves} from ${quiz.title}`;
  byId("note").textContent = quiz.note;
  byId("nickname").value = "";
}

function optionRow(species, number) {
  const row = byId("option").content.firstElementChild.cloneNode(true);
  row.querySelector("i").textContent = species.name;
  row.querySelector(".small").textContent = species.common;
  row.querySelector("input").addEventListener("change", () => choose(number));
  for (const address of species.pictures) {
    const reference = picture(address, "");
    reference.addEventListener("click", () => chosen === number && enlarge(address));
    row.querySelector(".pictures").append(reference);
  }
  return row;
}

const rows = quiz.species.map(optionRow);

function showLeaf() {
  const done = sheet.answers.length;
  const leaf = quiz.leaves[done];
  byId("count").textContent = `Leaf ${done + 1} of ${quiz.leaves.length}`;
  Object.assign(byId("progress"), { max: quiz.leaves.length, value: done });
  byId("leaf").src = leaf.picture;
  Object.assign(byId("search"), { value: "", hidden: leaf.options.length <= FEW_OPTIONS });
  byId("options").replaceChildren(...leaf.options.map((number) => rows[number]));
  byId("options").scrollTop = 0;
  search();
  choose(null);
}

function search() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  quiz.species.forEach(({ name, common, also }, number) => {
    const known = `${name} ${common} ${also}`.toLowerCase();
    rows[number].hidden = !words.every((word) => known.includes(word));
  });
  byId("nothing").hidden = rows.some((row) => !row.hidden);
}

function choose(number) {
  chosen = number;
  rows.forEach((row, each) => {
    row.classList.toggle("chosen", each === number);
    row.querySelector("input").checked = each === number;
  });
  byId("answer").disabled = number === null;
  byId("answer").textContent =
    number === null ? "Pick a species" : `It is ${quiz.species[number].name}`;
}

function enlarge(address) {
  byId("zoomed").src = address;
  byId("zoom").hidden = false;
  byId("zoom").focus();
}

function showCode() {
  const groups = codeGroups(quiz, sheet);
  const parts = groups.map((group, place) => {
    const textContent = place < groups.length - 1 ? `${group}-` : group;
    return Object.assign(document.createElement("span"), { textContent });
  });
  byId("thanks").textContent = `Well done, ${sheet.nickname}!`;
  byId("code").replaceChildren(...parts);
  byId("copy").textContent = "Copy the code";
  byId("save").href = `data:text/plain,${groups.join("-")}%0A`;
  byId("save").download = `leaf-quiz-${quiz.id}-${letters(sheet.token)}.txt`;
}

function advance(next) {
  sheet = next;
  remember();
  show();
}

byId("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  const token = crypto.getRandomValues(new Uint32Array(1))[0] % TOKENS;
  advance({ nickname: byId("nickname").value.trim(), token, answers: [], seconds: 0 });
});

byId("answer").addEventListener("click", () => {
  stopClock();
  advance({ ...sheet, answers: [...sheet.answers, chosen] });
});

byId("copy").addEventListener("click", () => {
  // The newer clipboard API is missing from pages that a phone opens from a file.
  getSelection().selectAllChildren(byId("code"));
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
});

byId("again").addEventListener("click", () => {
  if (confirm("Has your teacher got your code? It will be gone from this device.")) advance(null);
});

byId("search").addEventListener("input", search);
byId("enlarge").addEventListener("click", () => enlarge(byId("leaf").src));
byId("zoom").addEventListener("click", () => { byId("zoom").hidden = true; });

document.addEventListener("visibilitychange", () => {
  if (screenName() !== "play") return;
  stopClock();
  remember();
  startClock();
});

show();
