// What the build wrote on a page for its tools.

const parsedDetails = new WeakMap();

/** Where the book's headings are, and the rows of its catalogues. */
export function bookDetails(widget, book) {
  const holder = (widget.closest(".md-typeset") ?? document).querySelector("[data-book-details]");
  if (holder && !parsedDetails.has(holder)) parsedDetails.set(holder, JSON.parse(holder.dataset.bookDetails));
  const { links = {}, rows = [] } = parsedDetails.get(holder)?.[book] ?? {};
  const addresses = Object.entries(links).map(([name, address]) => [name, widget.dataset.root + address]);
  return { links: Object.fromEntries(addresses), rows };
}
