// The frame that all charts share: its size, and its axes.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const MARGIN = { left: 52, right: 16, top: 22, bottom: 38 };

/** A reference for an element, and the width that the element has. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(300);
  useLayoutEffect(() => {
    const measure = (): void => setWidth((old) => element.current?.clientWidth || old);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

export interface ChartAxis {
  title: string;
  ticks: { at: number; label: string }[];
}

interface AxesProps {
  width: number;
  height: number;
  x: ChartAxis;
  y: ChartAxis;
  hasGrid?: boolean;
}

export function Axes({ width, height, x, y, hasGrid = true }: AxesProps): JSX.Element {
  const right = width - MARGIN.right;
  const bottom = height - MARGIN.bottom;
  return (
    <g class="axes">
      {x.ticks.map(({ at, label }) => (
        <>
          {hasGrid && <line x1={at} x2={at} y1={MARGIN.top} y2={bottom} />}
          <text x={at} y={bottom + 16} text-anchor="middle">
            {label}
          </text>
        </>
      ))}
      {y.ticks.map(({ at, label }) => (
        <>
          {hasGrid && <line x1={MARGIN.left} x2={right} y1={at} y2={at} />}
          <text x={MARGIN.left - 7} y={at + 4} text-anchor="end">
            {label}
          </text>
        </>
      ))}
      <text class="title" x={right} y={height - 4} text-anchor="end">
        {x.title}
      </text>
      <text class="title" x={2} y={12}>
        {y.title}
      </text>
    </g>
  );
}
