// Ways to hand an address to the players: as a link, as a QR code, or when it is too long for those, as a file.

import { viewFrom } from "../seats/asking.js";
import { pack } from "../seats/packing.js";
import { built } from "../seats/trees.js";
import { bundle } from "../site.js";
import { TooLarge } from "../ui/clipboard.js";
import { download } from "../ui/download.js";
import { button, element, shown } from "../ui/elements.js";
import { tr } from "../words.js";
import { encode } from "./qr.js";

const CHAT_CHARACTERS = 2000;
const QR_BYTES = 2953;
const LONGEST_LINK = 100_000;

function qrCode(link) {
  const { data, size } = encode(link, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const attributes = {
    class: "rb-qr",
    viewBox: `0 0 ${size} ${size}`,
    role: "img",
    "aria-label": tr("QR code of the link"),
  };
  const code = built([["svg", attributes, ["path", { d: squares }]]]).firstChild;
  // A camera needs a few pixels for each square.
  code.style.width = `${Math.max(size * 4, 260)}px`;
  return code;
}

export function linkHandout(link) {
  const box = element("input", { type: "text", readonly: "", value: link, "aria-label": tr("Link") });
  const report = element("p", { class: "rb-help", role: "status" });
  const copyLink = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(link);
      report.textContent = tr("Link copied.");
    } catch {
      report.textContent = tr("This browser would not copy it. Copy it from the box.");
    }
  };
  return element(
    "div",
    { class: "rb-handout" },
    link.length <= QR_BYTES && qrCode(link),
    element("div", { class: "rb-row" }, box, button(tr("Copy link"), copyLink)),
    report,
  );
}

/** A page that stands on its own, with no script and no need of the site. */
async function saveAsPage({ name, tree }) {
  const page = document.implementation.createHTMLDocument(name);
  const styles = await (await fetch(new URL("rulebook.css", bundle))).text();
  page.documentElement.lang = document.documentElement.lang;
  page.head.prepend(
    element("meta", { charset: "utf-8" }),
    element("meta", { name: "viewport", content: "width=device-width" }),
  );
  page.head.append(element("style", {}, styles));
  const head = element("div", { class: "rb-head" }, element("p", { class: "rb-title" }, name));
  const seat = element("div", { "data-playing": "" }, head, element("div", { class: "rb-body" }, built(tree)));
  page.body.append(element("div", { class: "rb", style: "container-type:normal" }, seat));
  download(new Blob([`<!doctype html>${page.documentElement.outerHTML}`], { type: "text/html" }), "scene.html");
}

// These only help a view to be redrawn, and a link is drawn once.
const bare = (node) => {
  if (typeof node === "string") return node;
  const [tag, { "data-key": _key, ...attributes }, ...children] = node;
  return [tag, attributes, ...children.map(bare)];
};

const linkTo = async (page, { name, tree }) => `${page}#players.view=${await pack({ name, tree: tree.map(bare) })}`;

export async function viewLink(page, save) {
  const view = await viewFrom(save);
  const link = await linkTo(page, view);
  if (link.length > LONGEST_LINK) throw new TooLarge(() => saveAsPage(view));
  return link;
}

/** The players' view as it stands now. */
export async function viewHandout(page, { name, tree }) {
  const link = await linkTo(page, { name, tree });
  const length = shown(link.length);
  const warning =
    link.length > QR_BYTES
      ? tr(
          "This link has {length} characters, which is too long for a QR code or a chat message. Send the file instead.",
          { length },
        )
      : link.length > CHAT_CHARACTERS &&
        tr("This link has {length} characters, which is too long for some chat messages. Send the file instead.", {
          length,
        });
  return element(
    "div",
    { class: "rb-handout" },
    warning && element("p", { class: "rb-note", "data-tone": "warn" }, warning),
    linkHandout(link),
    button(tr("Save as a file"), () => saveAsPage({ name, tree }), { "data-primary": warning ? "" : null }),
  );
}
