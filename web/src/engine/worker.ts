// Runs the engine off the page's thread. Its first message is the compiled module.

import { parse } from "lossless-json";

import init, { type InitOutput, Opponent, command, outline } from "../../wasm/engine";
import type { Command, Extras, Reply, Request, WorkerMessage } from "./types";

const PROGRESS_EVERY_MS = 100;

/** The longest output that the page takes in. */
const MOST_CHARACTERS = 4_000_000;

/** A worker with more memory than this is replaced. */
const KEPT_BYTES = 600e6;

let engine: Promise<InitOutput> | undefined;
let opponent: Opponent | undefined;
let reportedAt = 0;

function send(message: WorkerMessage): void {
  postMessage(message);
}

Object.assign(globalThis, {
  reportProgress(unit: string, done: number, total?: number): void {
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    send({ progress: { unit, done, total } });
  },
});

/** Parses JSON, and keeps the digits of an integer that a number would round. */
function parsed(json: string): unknown {
  return parse(json, null, (text) => (/^-?\d{16,}$/.test(text) ? text : +text));
}

function bytes(stdin: Command["stdin"]): Uint8Array {
  if (!stdin || "text" in stdin) return new TextEncoder().encode(stdin?.text);
  return Uint8Array.from(atob(stdin.base64), (byte) => byte.charCodeAt(0));
}

function run({ words, stdin }: Command): Reply<unknown> {
  const output = command(words, bytes(stdin), stdin?.name ?? "stdin");
  const { status, stdout, ...extras } = JSON.parse(output) as Extras & {
    status: number;
    stdout: string;
  };
  if (status !== 0) {
    const message = extras.stderr?.replace(/^error: /, "").split("\n", 1)[0] ?? "";
    return { problem: { kind: status === 1 ? "limit" : "input", message }, ...extras };
  }
  if (stdout.length > MOST_CHARACTERS) {
    return { problem: { kind: "limit", message: "the answer is too long to show" } };
  }
  return { ...extras, answer: words.includes("--json") ? parsed(stdout) : stdout.trimEnd() };
}

function answer(request: Request): Reply<unknown> {
  if ("command" in request) return run(request.command);
  if ("outline" in request) return { answer: parsed(outline(request.outline)) };
  opponent ??= new Opponent();
  return parsed(opponent.ask(JSON.stringify(request.play))) as Reply<unknown>;
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Request>): Promise<void> => {
  if (data instanceof WebAssembly.Module) {
    engine = init({ module_or_path: data });
    return;
  }
  try {
    const memory = (await engine)?.memory;
    const reply = answer(data as Request);
    send({ reply, mustBeReplaced: (memory?.buffer.byteLength ?? 0) > KEPT_BYTES });
  } catch (cause) {
    const message = `the engine stopped, since a browser gives it less memory and stack than the command has (${String(cause)})`;
    const isDamaged = cause instanceof DOMException;
    send({
      reply: {
        problem: isDamaged
          ? { kind: "input", message: "the file in this link is damaged" }
          : { kind: "limit", message },
      },
      mustBeReplaced: true,
    });
  }
};
