// The values of a family of positions, as a plot and as text.

import type { JSX } from "preact";

import type { Axis, Cell, Table } from "../engine/types";
import { Copy } from "../ui/Copy";
import { Field, Select } from "../ui/controls";
import { clipped } from "../ui/words";
import { type Change, type Work, binder } from "../work";
import { Plot, coordinate } from "./Plot";
import { isLost } from "./paint";

/** The most cells that are written out below a plot, or in place of one. */
const WRITTEN = 2000;

const TITLES: Record<Table["of"], string> = {
  grundy: "Grundy values",
  value: "Values",
  outcome: "Outcomes",
  number: "Numbers",
  score: "The first player's lead",
  temperature: "Temperatures",
  mean: "Means",
};

export function TableForm({ work, change }: { work: Work; change: Change }): JSX.Element {
  const setting = binder(work, change);
  return (
    <div class="row wrap">
      <Field label="From" {...setting("from")} />
      <Field label="To" {...setting("to")} />
      <Select
        label="Show"
        {...setting("of")}
        options={{
          value: "Values",
          outcome: "Who wins",
          temperature: "Temperatures",
          mean: "Means",
        }}
      />
    </div>
  );
}

function Strip({ table, axis }: { table: Table; axis: Axis }): JSX.Element {
  const cells = table.values as Cell[];
  return (
    <ol class="strip">
      {cells.slice(0, WRITTEN / 10).map((cell, at) => (
        <li class={isLost(table, cell) ? "lost" : ""}>
          <small>{coordinate(axis, at)}</small>
          {clipped(String(cell ?? "–"), 200)}
        </li>
      ))}
      {cells.length > WRITTEN / 10 && <li>…</li>}
    </ol>
  );
}

function Grid({ table, down, across }: { table: Table; down: Axis; across: Axis }): JSX.Element {
  const side = Math.floor(Math.sqrt(WRITTEN));
  const all = table.values as Cell[][];
  const rows = all.slice(0, side).map((row) => row.slice(0, side));
  return (
    <div class="scroll">
      <table class="calculation">
        <tr>
          <th>{`${down.name} \\ ${across.name}`}</th>
          {rows[0]?.map((_, at) => (
            <th>{coordinate(across, at)}</th>
          ))}
        </tr>
        {rows.map((row, at) => (
          <tr>
            <th>{coordinate(down, at)}</th>
            {row.map((cell) => (
              <td class={isLost(table, cell) ? "lost" : ""}>{clipped(String(cell ?? "–"), 60)}</td>
            ))}
          </tr>
        ))}
      </table>
      {Math.max(all.length, all[0]?.length ?? 0) > side && (
        <p class="quiet">Only the first {side} rows and columns are shown.</p>
      )}
    </div>
  );
}

export function TableView({ table, note }: { table: Table; note?: string }): JSX.Element {
  const [first, second, third] = table.axes;
  const text = (): string =>
    second
      ? (table.values as Cell[][]).map((row) => row.join("\t")).join("\n")
      : String(table.values);
  return (
    <section class="card stack" aria-label="Table">
      <div class="row">
        <h2 class="grow">
          {TITLES[table.of]}{" "}
          <span class="quiet">
            for {table.axes.map(({ name, from, to }) => `${name} from ${from} to ${to}`).join(", ")}
          </span>
        </h2>
        {!third && <Copy label="Copy values" text={text} />}
      </div>
      {table.proved === false && (
        <p class="doubt">These rest on a conjecture, and are not proved.</p>
      )}
      {third && <p>A table here has one variable or two. Give the others fixed values.</p>}
      {!third && table.of !== "value" && <Plot table={table} />}
      {first && !second && <Strip table={table} axis={first} />}
      {first && second && !third && table.of === "value" && (
        <Grid table={table} down={first} across={second} />
      )}
      {note && <pre class="quiet">{note}</pre>}
    </section>
  );
}
