// Text as it is compared, so that "6750" finds 6,750, and "epee" finds Épée.

const PLAIN = { ß: "ss", ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", œ: "oe", æ: "ae", þ: "th", "−": "-", "–": "-" };
// These languages join words into one, and write ü as ue where a keyboard lacks it.
export const JOINS_WORDS = /^(de|nl|sv|da|n[bno]|fi)\b/.test(document.documentElement.lang);

export function folded(text) {
  const plain = text
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]|(?<=\d)[,\u202f](?=\d{3})/g, "")
    .toLowerCase()
    .replace(/[ßłøđðıœæþ−–]/g, (letter) => PLAIN[letter]);
  return JOINS_WORDS ? plain.replace(/([aou])e/g, "$1") : plain;
}
