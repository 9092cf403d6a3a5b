
// The live game's keeper: the teacher's computer holds the answers, and says what to show.
// leafgui/workflows/game/server.py is the other end.

const RETRY_MS = 1000;
const BANNER_MS = 5000;
const PATIENCE_MS = 30000; // Longer than the server holds a request for news.
const LOST = "Cannot reach the teacher’s computer. The game may be over. Trying again…";

let listening = new AbortController();
let outbox = Promise.resolve(); // Changes go one at a time, so that the last one made stands.
let unsent = 0;
let shown = null;
let closesAt = null;
let banner = { passing: false, timer: null };

class Refusal extends Error {}

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Tries until the server replies or `signal` calls it off. */
async function request(path, seat, body, signal) {
  for (;;) {
    const attempting = new AbortController();
    const abort = () => attempting.abort();
    const timer = setTimeout(abort, body ? PATIENCE_MS / 6 : PATIENCE_MS);
    if (signal) signal.onabort = abort;
    try {
      const reply = await fetch(`/${quiz.code}/${path}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${seat.id}`, "Content-Type": "application/json" },
        body: body && JSON.stringify(body),
        signal: attempting.signal,
      });
      if (reply.ok) {
        if (banner.passing) tell("");
        return await reply.json();
      }
      const problem = await reply.text();
      const { status } = reply;
      if (status !== 429 && status < 500) throw Object.assign(new Refusal(problem), { status });
      tell(problem, true);
    } catch (error) {
      if (error instanceof Refusal || (signal && signal.aborted)) throw error;
      tell(LOST, true);
    } finally {
      clearTimeout(timer);
    }
    await pause(RETRY_MS);
  }
}

/** A passing problem goes when the server next replies, and any other after a while. */
function tell(problem, passing = false) {
  byId("problem").textContent = problem;
  clearTimeout(banner.timer);
  banner = { passing, timer: passing || !problem ? null : setTimeout(tell, BANNER_MS, "") };
}

function show(view, seat) {
  const isCurrent = seats.current() && seats.current().id === seat.id;
  if (!isCurrent || (shown && view.turn < shown.turn)) return;
  shown = view;
  if (view.nickname !== seats.current().nickname) seats.save({ ...seat, nickname: view.nickname });
  showPlayer(view.nickname);
  closesAt = view.countdown ? performance.now() + 1000 * view.countdown.left : null;
  if (view.news) showNews(view.news);
  else if (!(unsent && paper && !paper.together)) showPaper(view.paper);
  showCountdown();
}

function showCountdown() {
  if (closesAt === null) return;
  const left = Math.max(0, closesAt - performance.now()) / 1000;
  byId("countdown").textContent = `${Math.ceil(left)} s`;
  Object.assign(byId("progress"), { max: shown.countdown.of, value: left });
}

async function listen(seat, signal) {
  try {
    for (let view = { turn: "" }; !view.over && !signal.aborted; ) {
      view = await request(`view?after=${view.turn}`, seat, null, signal);
      show(view, seat);
    }
  } catch (error) {
    if (signal.aborted) return;
    tell(error.message);
    if (error.status === 403) seats.forget(seat);
    showWelcome();
  }
}

function send(path, body) {
  const seat = seats.current();
  unsent++;
  outbox = outbox.then(async () => {
    const view = await request(path, seat, body).catch((refusal) => tell(refusal.message));
    unsent--;
    if (view) return show(view, seat);
    paper = null;
    keeper.refresh();
  });
}

const keeper = {
  // The phone makes its own secret, so a request to join that is sent twice seats one player.
  async join(nickname, group) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const seat = { id: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""), nickname };
    try {
      await request("join", seat, { nickname, group });
    } catch (refusal) {
      return tell(refusal.message);
    }
    seats.save(seat);
    this.refresh();
  },

  refresh() {
    listening.abort();
    listening = new AbortController();
    shown = closesAt = null;
    if (seats.current()) listen(seats.current(), listening.signal);
    else showWelcome();
  },

  pick: (leaf, pick) => send("answer", { leaf, ...pick }),
  handIn: () => send("hand-in", {}),
};

// A phone that slept may be waiting on a connection that died long ago.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && seats.current() && !(shown && shown.over)) keeper.refresh();
});
setInterval(showCountdown, 200);
keeper.refresh();
