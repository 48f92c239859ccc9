// What a player's phone may send. Anything else is refused whole.

export const LARGEST_HELLO = 500;
export const LARGEST_MESSAGE = 100_000;
export const LARGEST_VIEW = 2_000_000;
export const MOST_EVENTS = 20;
// The limit on any number in a save.
const LARGEST_NUMBER = 10 ** 12;
const MOST_MESSAGES = 40;
const WITHIN_MS = 4000;

const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isFilled = (values) => values?.constructor === Object && Object.values(values).every(isText);
const SHAPES = new Map([
  ["press", ({ key, revision }) => isText(key) && isCount(revision)],
  ["do", ({ name, revision }) => ["submit", "cancel"].includes(name) && isCount(revision)],
  ["edit", ({ scope, values }) => isText(scope) && isFilled(values) && Object.keys(values).length <= 50],
  ["sit", ({ who }) => who === null || isCount(who)],
  ["join", ({ sheet, who }) => isText(sheet) && (who === undefined || isCount(who))],
]);

export const isWellFormed = ({ serial, build, events }) =>
  isCount(serial) &&
  isText(build) &&
  Array.isArray(events) &&
  events.length <= MOST_EVENTS &&
  events.every(
    (event, index) =>
      isCount(event?.number) &&
      event.number <= LARGEST_NUMBER &&
      event.number > (events[index - 1]?.number ?? 0) &&
      SHAPES.get(event.type)?.(event),
  );

/** Returns a function that says whether one more message may be let through now. */
export function pace() {
  let times = [];
  return () => {
    const now = performance.now();
    times = times.filter((time) => now - time < WITHIN_MS);
    return times.length < MOST_MESSAGES && times.push(now) > 0;
  };
}
