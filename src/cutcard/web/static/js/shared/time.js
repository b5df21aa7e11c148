const MOMENT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {string} iso Written in the player's own time zone. */
export function moment(iso) {
  const at = new Date(iso);
  const isOld = at.getFullYear() < new Date().getFullYear();
  return isOld ? MOMENT.format(at).replace(/,| at/, ` ${at.getFullYear()},`) : MOMENT.format(at);
}

/** @param {number} minutes */
export function duration(minutes) {
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, "0")}`;
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((done) => setTimeout(done, ms));
}
