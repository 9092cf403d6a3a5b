
// The kit's keeper: the phone holds the answers, and ends with a code for the teacher.

/** The leaves in this player's order, as `Quiz.order` in leafgui/core/quiz/contest.py gives it. */
function orderFor(token) {
  const [MULTIPLIER, MODULUS] = [48271, 2 ** 31 - 1];
  const order = [...quiz.leaves.keys()];
  let state = ((parseInt(quiz.id, 36) * MULTIPLIER + token) % (MODULUS - 1)) + 1;
  for (let last = order.length - 1; quiz.shuffled && last > 0; last--) {
    state = (state * MULTIPLIER) % MODULUS;
    const other = state % (last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

function showCode(sheet) {
  const groups = codeGroups(quiz, sheet);
  const parts = groups.map((group, each) =>
    element("span", {}, each < groups.length - 1 ? `${group}-` : group),
  );
  byId("thanks").textContent = `Well done, ${sheet.nickname}!`;
  byId("code").replaceChildren(...parts);
  byId("copy").textContent = "Copy the code";
  byId("save").href = `data:text/plain,${groups.join("-")}%0A`;
  byId("save").download = `leaf-quiz-${quiz.id}-${letters(sheet.token)}.txt`;
  showScreen("finish");
}

const keeper = {
  join(nickname, group) {
    const [id] = crypto.getRandomValues(new Uint32Array(1));
    seats.save({ id, nickname, group, token: id % TOKENS, picks: {}, handedIn: false });
    this.refresh();
  },

  refresh() {
    const sheet = seats.current();
    if (!sheet) return showWelcome();
    seats.sit(sheet);
    showPlayer(sheet.nickname);
    if (sheet.handedIn) return showCode(sheet);
    const leaves = orderFor(sheet.token).map((number) => ({
      number,
      ...quiz.leaves[number],
      pick: sheet.picks[number],
    }));
    paper = null;
    showPaper({ together: false, title: "", leaves });
  },

  /** A tab that another has overtaken catches up instead of writing. */
  change(update) {
    const sheet = seats.current();
    const isLatest = sheet === seats.own;
    if (isLatest) seats.save({ ...sheet, ...update(sheet) });
    else this.refresh();
  },

  pick(leaf, pick) {
    this.change(({ picks }) => ({ picks: { ...picks, [leaf]: pick } }));
  },

  handIn() {
    this.change(() => ({ handedIn: true }));
    this.refresh();
  },
};

byId("copy").addEventListener("click", () => {
  // The newer clipboard API is missing from pages that a phone opens from a file.
  getSelection().selectAllChildren(byId("code"));
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
});

addEventListener("storage", () => seats.current() !== seats.own && keeper.refresh());
keeper.refresh();
