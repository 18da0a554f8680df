// A file that was dropped on the page or chosen.

import { shellLine } from "./engine/commands";
import type { Work } from "./work";

/** The largest file that the page keeps through a reload. */
const MOST_BYTES = 8e6;

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

interface Opened {
  change?: Partial<Work>;
  notice?: string;
}

/** The change that opens `file`, and what to tell the user. Only a `.game` file holds rules. */
export async function openedFile(file: File): Promise<Opened> {
  const isRules = file.name.toLowerCase().endsWith(".game");
  if (file.size > MOST_BYTES) {
    const words = isRules ? ["solve", "--rules", file.name, "POSITION"] : ["nash", file.name];
    return {
      notice: `${file.name} is too large for this page. The command reads it: ${shellLine({ words })}`,
    };
  }
  try {
    if (isRules) {
      const change = { page: "", source: `${await file.text()}\n`, moves: "" };
      return {
        change,
        notice: `The rules of ${file.name} are in the editor. Type a position below them.`,
      };
    }
    return { change: { page: "payoffs", file: file.name, data: await base64(file), layout: "" } };
  } catch (cause) {
    return { notice: `${file.name} could not be read: ${String(cause)}` };
  }
}
