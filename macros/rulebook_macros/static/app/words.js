// The framework's words in the site's language. Each {name} in one is filled from `values`.

export const tr = (english, values = {}) => english.replace(/\{(\w+)\}/g, (_match, name) => values[name]);

export const trn = (one, many, count, values) => tr(count === 1 ? one : many, { count, ...values });
