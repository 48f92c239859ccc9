// The tools that the reader has used, the latest first.
import * as local from "./local.js";

const KEY = "ui:recent";
const MOST = 6;

export function recentTools() {
  const { tools } = local.readObject(KEY);
  return Array.isArray(tools) ? tools : [];
}

export function noteUse(tool) {
  const tools = recentTools();
  if (tools[0] !== tool)
    local.write({ [KEY]: JSON.stringify({ tools: [...new Set([tool, ...tools])].slice(0, MOST) }) });
}
