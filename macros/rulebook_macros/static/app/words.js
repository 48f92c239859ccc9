// The framework's words in the site's language. Each {name} in one is filled from `values`.

export const _ = (english, values = {}) => english.replace(/\{(\w+)\}/g, (_match, name) => values[name]);

export const ngettext = (one, many, count, values) => _(count === 1 ? one : many, { count, ...values });
