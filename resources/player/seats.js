"use strict";
// Who has played on this phone, and which of them this tab is. Storage outlasts the tab and is
// shared with other tabs; the tab's own history serves where storage is refused.

function attempt(action) {
  try {
    return action();
  } catch (refused) {
    return null;
  }
}

class Seats {
  constructor(game) {
    this.prefix = `leafgui-player-v2-${game}-`;
    this.own = (history.state || {})[this.prefix] || null;
  }

  all() {
    const keys = attempt(() => Object.keys(localStorage)) || [];
    return keys.filter((key) => key.startsWith(this.prefix)).map(this.read).filter(Boolean);
  }

  read(key) {
    return attempt(() => JSON.parse(localStorage.getItem(key)));
  }

  /** This tab's player, as the last tab to change them left them. */
  current() {
    const { own } = this;
    const shared = own && this.read(this.prefix + own.id);
    return shared && shared.revision > own.revision ? shared : own;
  }

  /** Seats a player in this tab, or nobody. */
  sit(seat) {
    this.own = seat;
    attempt(() => history.replaceState({ ...history.state, [this.prefix]: seat }, ""));
  }

  save(seat) {
    this.sit({ ...seat, revision: (seat.revision || 0) + 1 });
    attempt(() => localStorage.setItem(this.prefix + seat.id, JSON.stringify(this.own)));
  }

  forget(seat) {
    attempt(() => localStorage.removeItem(this.prefix + seat.id));
    this.sit(null);
  }
}
