// The theme's search index, fetched once for the search box and for every list's filter.
import { root } from "../site.js";

let fetching = null;

export function siteIndex() {
  fetching ??= fetch(new URL("search/search_index.json", root)).then((response) => response.json());
  return fetching;
}
