import { tsvParseRows } from "d3-dsv";
import type { JSX } from "preact";

import { Check } from "../ui/controls";
import { type Grid, resized, withBlock, withZeroSum } from "./grid";

interface Props {
  grid: Grid;
  /** Takes the grid after a change to one cell or label. */
  onType: (grid: Grid) => void;
  /** Takes the grid after a change that can lose payoffs, and that Back should undo. */
  onReshape: (grid: Grid) => void;
}

/** The most cells of a paste that go into the grid. A larger one is a game of its own. */
const PASTED_CELLS = 400;

export function PayoffGrid({ grid, onType, onReshape }: Props): JSX.Element {
  const { rowLabels, columnLabels, cells } = grid;
  const isZeroSum = cells[0]?.[0]?.length === 1;
  const box = (
    label: string,
    className: string,
    value: string,
    changed: (text: string) => Partial<Grid>,
  ): JSX.Element => (
    <input
      aria-label={label}
      class={className}
      value={value}
      style={{ width: `${Math.min(14, Math.max(3, value.length)) + 2}ch` }}
      spellcheck={false}
      autocomplete="off"
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => onType({ ...grid, ...changed(event.currentTarget.value) })}
    />
  );
  // A table that is pasted in the first cell is a whole game, which the page gives to the engine.
  const paste = (
    event: ClipboardEvent & { currentTarget: Element },
    y: number,
    x: number,
  ): void => {
    const block = tsvParseRows(
      (event.clipboardData?.getData("text/plain") ?? "").replace(/[\r\n]+$/, ""),
    );
    const player = event.target === event.currentTarget.firstElementChild ? 0 : 1;
    const isWholeGame = y + x + player === 0 && block.length > 1 && (block[0]?.length ?? 0) > 1;
    const size = block.flat().length;
    if (isWholeGame || size <= 1 || size > PASTED_CELLS) return;
    event.preventDefault();
    event.stopPropagation();
    onReshape(withBlock(grid, block, y, x, player));
  };
  const stepper = (noun: string, count: number, sized: (count: number) => Grid): JSX.Element => (
    <span class="stepper">
      <button
        type="button"
        aria-label={`Remove a ${noun}`}
        disabled={count <= 1}
        onClick={() => onReshape(sized(count - 1))}
      >
        −
      </button>
      {count} {count === 1 ? noun : `${noun}s`}
      <button
        type="button"
        aria-label={`Add a ${noun}`}

        onClick={() => onReshape(sized(count + 1))}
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
                <td onPaste={(event) => paste(event, y, x)}>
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
          onChange={(on) => onReshape(withZeroSum(grid, on))}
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
