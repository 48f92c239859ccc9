// Throws dice from a plan that Python compiled: a number, a name, a pool, or an operator followed by more plans.

const OPERATORS = {
  "+": (totals) => totals.reduce((sum, total) => sum + total, 0),
  "*": (totals) => totals.reduce((product, total) => product * total, 1),
  max: (totals) => Math.max(...totals),
  min: (totals) => Math.min(...totals),
};

/** A fair whole number under `limit`. Words past the last whole multiple are dropped, so that none is favoured. */
export function randomBelow(limit) {
  for (;;) {
    const [word] = crypto.getRandomValues(new Uint32Array(1));
    if (word < 2 ** 32 - (2 ** 32 % limit)) return word % limit;
  }
}

/** Returns the total, and each die: its `value`, the `throws` that add up to that, and whether it `counts`. */
export function throwPlan(plan, below = randomBelow, numberFor = undefined) {
  if (typeof plan === "number") return { total: plan, dice: [] };
  if (plan.name) return { total: numberFor(plan.name), dice: [] };
  if (!Array.isArray(plan)) return throwPool(plan, below);
  const [operator, ...parts] = plan;
  const thrown = parts.map((part) => throwPlan(part, below, numberFor));
  const total = OPERATORS[operator](thrown.map((each) => each.total)) || 0;
  if (operator === "max" || operator === "min") {
    const chosen = thrown.find((each) => each.total === total);
    for (const each of thrown) if (each !== chosen) for (const die of each.dice) die.counts = false;
  }
  return { total, dice: thrown.flatMap((each) => each.dice) };
}

function throwPool({ dice: count, faces, reroll, rerollOnce, explodeOn, keep = [0, count], target }, below) {
  const settled = () => {
    for (;;) {
      const face = Array.isArray(faces) ? faces[below(faces.length)] : below(faces) + 1;
      if (!reroll?.includes(face)) return face;
    }
  };
  const dice = Array.from({ length: count }, () => {
    const throws = [];
    do {
      const face = settled();
      throws.push(rerollOnce?.includes(face) ? settled() : face);
    } while (throws.at(-1) === explodeOn);
    return { value: OPERATORS["+"](throws), throws, sides: Array.isArray(faces) ? null : faces, counts: false };
  });
  const kept = [...dice].sort((one, other) => one.value - other.value).slice(...keep);
  const counted = kept.filter(({ value }) => target === undefined || value >= target);
  for (const die of counted) die.counts = true;
  return { total: target === undefined ? OPERATORS["+"](counted.map(({ value }) => value)) : counted.length, dice };
}
