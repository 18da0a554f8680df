import type { JSX } from "preact";

import { Check } from "../ui/controls";
import { type Grid, resized, withZeroSum } from "./grid";

/** The most rows or columns, as in the engine's `GRID_SIDE`. */
const MOST_ACTIONS = 20;

export function PayoffGrid({
  grid,
  onChange,
}: {
  grid: Grid;
  onChange: (grid: Grid) => void;
}): JSX.Element {
  const { rowLabels, columnLabels, cells } = grid;
  const isZeroSum = cells[0]?.[0]?.length === 1;
  const box = (
    label: string,
    look: string,
    value: string,
    changed: (text: string) => Partial<Grid>,
  ): JSX.Element => (
    <input
      aria-label={label}
      class={look}
      value={value}
      style={{ width: `${Math.min(14, Math.max(3, value.length)) + 2}ch` }}
      spellcheck={false}
      autocomplete="off"
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => onChange({ ...grid, ...changed(event.currentTarget.value) })}
    />
  );
  const stepper = (noun: string, count: number, sized: (count: number) => Grid): JSX.Element => (
    <span class="stepper">
      <button
        type="button"
        aria-label={`Remove a ${noun}`}
        disabled={count <= 1}
        onClick={() => onChange(sized(count - 1))}
      >
        −
      </button>
      {count} {count === 1 ? noun : `${noun}s`}
      <button
        type="button"
        aria-label={`Add a ${noun}`}
        disabled={count >= MOST_ACTIONS}
        onClick={() => onChange(sized(count + 1))}
      >
        +
      </button>
    </span>
  );
  return (
    <>
      <div class="scroll">
        <table class="payoffs">
          <tr>
            <td />
            {columnLabels.map((label, x) => (
              <th>
                {box(`Name of column ${x + 1}`, "right", label, (text) => ({
                  columnLabels: columnLabels.with(x, text),
                }))}
              </th>
            ))}
          </tr>
          {cells.map((row, y) => (
            <tr>
              <th>
                {box(`Name of row ${y + 1}`, "left", rowLabels[y] ?? "", (text) => ({
                  rowLabels: rowLabels.with(y, text),
                }))}
              </th>
              {row.map((cell, x) => (
                <td>
                  {cell.map((payoff, player) =>
                    box(
                      `Row ${y + 1}, column ${x + 1}${player === 1 ? ", column player" : ""}`,
                      isZeroSum ? "" : player === 0 ? "left" : "right",
                      payoff,
                      (text) => ({ cells: cells.with(y, row.with(x, cell.with(player, text))) }),
                    ),
                  )}
                </td>
              ))}
            </tr>
          ))}
        </table>
      </div>
      <div class="row wrap">
        {stepper("row", rowLabels.length, (count) => resized(grid, count, columnLabels.length))}
        {stepper("column", columnLabels.length, (count) => resized(grid, rowLabels.length, count))}
        <Check
          label="Zero-sum"
          value={isZeroSum}
          onChange={(on) => onChange(withZeroSum(grid, on))}
        />
      </div>
      <p class="quiet">
        {isZeroSum
          ? "The row player wins the number in a cell, and the column player loses it."
          : "Each cell has the row player's payoff, and then the column player's."}
      </p>
    </>
  );
}
