// The page's side of a worker: a queue of requests, any of which can be called off.

import moduleUrl from "../../wasm/engine_bg.wasm?url";
import type { Progress, Reply, Request, WorkerMessage } from "./types";

// Streaming would need the host to know the type of a .wasm file.
const compiled = fetch(moduleUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

interface Job {
  request: Request;
  onProgress: (progress: Progress) => void;
  onReply: (reply: Reply<unknown>) => void;
}

export class Engine {
  private worker?: Worker;
  private module?: WebAssembly.Module;
  private failure?: string;
  private running?: Job;
  private waiting: Job[] = [];

  constructor() {
    compiled
      .then((module) => (this.module = module))
      .catch((cause: unknown) => (this.failure = String(cause)))
      .finally(() => this.next());
  }

  /** Queues `request`, and gives the function that calls it off. */
  ask<T>(
    request: Request,
    onReply: (reply: Reply<T>) => void,
    onProgress: Job["onProgress"] = () => {},
  ): () => void {
    const job = { request, onProgress, onReply } as Job;
    this.waiting.push(job);
    this.next();
    return () => {
      this.waiting = this.waiting.filter((other) => other !== job);
      // A worker reads no message while it computes, so it is stopped from outside.
      if (this.running === job) this.finish(true);
    };
  }

  private next(): void {
    if (this.running || !(this.module ?? this.failure)) return;
    this.running = this.waiting.shift();
    if (!this.running) return;
    if (this.failure) return this.fail(this.failure);
    this.worker ??= this.started();
    this.worker.postMessage(this.running.request);
  }

  private started(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.postMessage(this.module);
    worker.onerror = (event) => this.fail(event.message || "its script is missing");
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) return this.running?.onProgress(data.progress);
      this.running?.onReply(data.reply);
      this.finish(data.mustBeReplaced);
    };
    return worker;
  }

  private fail(cause: string): void {
    const message = `the engine could not be loaded (${cause})`;
    this.running?.onReply({ problem: { kind: "input", message, help: "reload the page" } });
    this.finish(true);
  }

  private finish(endsWorker: boolean): void {
    if (endsWorker) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    this.running = undefined;
    this.next();
  }
}

/** Answers what the editor and the forms ask. */
export const analyst = new Engine();

/** Plays, so that a game does not wait for a long analysis. */
export const opponent = new Engine();
