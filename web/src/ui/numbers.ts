// Numbers for drawing and for display.

import type { Integer } from "../engine/types";

/** The number nearest to an integer or a fraction such as `-3/4`. Other text gives NaN. */
export function toNumber(exact: Integer): number {
  if (typeof exact === "number") return exact;
  const [top, bottom = "1"] = String(exact).split("/");
  return Number(top) / Number(bottom);
}

/** `number` to four digits. */
export function rounded(number: number): string {
  const isPlain = number === 0 || (Math.abs(number) >= 1e-3 && Math.abs(number) < 1e6);
  return isPlain ? String(+number.toPrecision(4)) : number.toExponential(1);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
