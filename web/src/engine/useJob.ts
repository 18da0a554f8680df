// A request that is asked again whenever it changes.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Engine } from "./client";
import type { Progress, Reply, Request } from "./types";

/** How long the reply to an earlier request is kept, so that typing does not flicker. */
export const STALE_MS = 400;

export interface Job<T> {
  request: Request | null;
  /** The reply to the present request, once there is one. */
  reply?: Reply<T>;
  /** That, or for a moment the reply to an earlier request. */
  latest?: Reply<T>;
  isRunning: boolean;
  isStopped: boolean;
  progress?: Progress;
  stop: () => void;
  restart: () => void;
}

/** Asks `engine`, once `request` has stayed the same for `delayMs`. The first is asked at once. */
export function useJob<T>(engine: Engine, request: Request | null, delayMs = 0): Job<T> {
  const key = JSON.stringify(request);
  const stable = useMemo(() => JSON.parse(key) as Request | null, [key]);
  const [done, setDone] = useState<{ to: Request; reply: Reply<T> }>();
  const [progress, setProgress] = useState<Progress>();
  const [stopped, setStopped] = useState<Request | null>();
  const isFirst = useRef(true);
  const isStopped = stable !== null && stopped === stable;

  useEffect(() => {
    setProgress(undefined);
    if (!stable || isStopped) return;
    let cancel: (() => void) | undefined;
    const ask = (): void => {
      cancel = engine.ask<T>(stable, (reply) => setDone({ to: stable, reply }), setProgress);
    };
    const timer = setTimeout(ask, isFirst.current ? 0 : delayMs);
    isFirst.current = false;
    return () => {
      clearTimeout(timer);
      cancel?.();
    };
  }, [engine, stable, isStopped, delayMs]);

  const reply = done?.to === stable ? done?.reply : undefined;
  useEffect(() => {
    const timer =
      stable && !reply
        ? setTimeout(() => setDone((old) => (old?.to === stable ? old : undefined)), STALE_MS)
        : undefined;
    return () => clearTimeout(timer);
  }, [stable, reply]);

  return {
    request: stable,
    reply,
    latest: done?.reply,
    isRunning: stable !== null && !reply && !isStopped,
    isStopped: isStopped && !reply,
    progress,
    stop: () => setStopped(stable),
    restart: () => setStopped(undefined),
  };
}
