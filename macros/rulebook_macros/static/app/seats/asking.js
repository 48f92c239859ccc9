// Asks Python what the seats at one of this device's scenes may see.
import { askAndStore } from "../python/conversation.js";
import { newSeed } from "../python/requests.js";
import { toolOf } from "../storage/database.js";
import { treeOf } from "./trees.js";

/** Each guest has an `id`, and may have a character `who`, a `ui` and some `events` to apply. */
export async function askSeats(save, guests, writer) {
  const tool = toolOf(save);
  const request = { op: "seats", tool, save, guests, seed: newSeed() };
  const { response } = await askAndStore(tool.split(".")[0], request, [save], writer);
  return response;
}

export async function viewFrom(save, who = null) {
  const { name, party, guests } = await askSeats(save, [{ id: "", who }]);
  return { name, party, tree: treeOf(guests[0].html) };
}
