// Brings in another page of the site, to show a part of it away from home.
import { root } from "../site.js";
import { tr } from "../words.js";

export async function fetchArticle(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(tr("The site answered {status}.", response));
  const article = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("article");
  for (const name of ["href", "src", "data-to"])
    for (const each of article.querySelectorAll(`[${name}]`))
      each.setAttribute(name, new URL(each.getAttribute(name), address).href);
  for (const tool of article.querySelectorAll("[data-root]")) tool.dataset.root = root.href;
  for (const tool of article.querySelectorAll("[tool]")) tool.dataset.path = new URL(address).pathname;
  return article;
}

export const HEADINGS = ":is(h1, h2, h3, h4, h5, h6)[id]";

/** A page's address from the site's root. */
export const pageOf = (path) => path.slice(root.pathname.length).replace(/index\.html$/, "");

export function titleOf(heading) {
  const copy = heading.cloneNode(true);
  copy.querySelector(".headerlink")?.remove();
  return copy.textContent.trim();
}
