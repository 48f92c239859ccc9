// Text as it is compared, so that "6750" finds 6,750, and "epee" finds Épée.

export const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]|(?<=\d)[,\u202f](?=\d{3})/g, "")
    .replace(/[−–]/g, "-")
    .toLowerCase()
    .replaceAll("ß", "ss");
