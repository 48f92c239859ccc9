// The framework's words in the site's language. Each {name} in a phrase is filled from `values`.
const { words = {}, forms } = self.rulebookLanguage ?? {};
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_match, name) => values[name]);

export const tr = (english, values) => filled(words[english] ?? english, values);

export const shown = (number) =>
  String(number)
    .replace(/\B(?=(\d{3})+$)/g, tr("1,000.5").slice(1, -5))
    .replace("-", "−");

export function trn(one, many, count, values) {
  const text = words[one]?.[forms[count < 200 ? count : 100 + (count % 100)]] ?? (count === 1 ? one : many);
  return filled(text, { count: shown(count), ...values });
}
