// In English the reader's own settings decide, since its countries write dates in different orders.
const language = self.rulebookLanguage && document.documentElement.lang;

export const clock = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
