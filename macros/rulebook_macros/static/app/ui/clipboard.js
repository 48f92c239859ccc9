// Copies text and links.
import { tr } from "../words.js";
import { toast } from "./toast.js";

/** Safari only copies during a tap, so text that is still on its way is given as a promise. */
export async function copy(text, done) {
  try {
    if (typeof text === "string" || !self.ClipboardItem) await navigator.clipboard.writeText(await text);
    else {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      // The caller hears of any failure.
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    toast(done);
  } catch {
    const box = Object.assign(document.createElement("textarea"), {
      value: await text,
      readOnly: true,
      ariaLabel: tr("Text to copy"),
    });
    toast(tr("This browser would not copy it. Copy it from here:"), { [tr("Close")]: null }, box);
    box.select();
  }
}

/** What was to be a link must go as a file instead. */
export class TooLarge extends Error {
  constructor(saveAsFile) {
    super(tr("This is too large for a link."));
    this.saveAsFile = saveAsFile;
  }
}

export async function copyLink(link, done) {
  try {
    await copy(link, done);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    toast(error.message, { [tr("Save as a file")]: error.saveAsFile, [tr("Close")]: null });
  }
}
