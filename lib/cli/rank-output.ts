import { stripVTControlCharacters } from "node:util";
import type { Field } from "../ranking/rank.ts";
import type { Board, Standings } from "../ranking/standings.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { boardCases } from "../task/boards.ts";
import { csv } from "../views/csv.ts";
import { json } from "../views/json.ts";
import { latex } from "../views/latex.ts";
import { markdown } from "../views/markdown.ts";
import { tableOf } from "../views/table.ts";
import { boardText } from "./board-text.ts";
import type { FORMATS } from "./rank.ts";

export interface Ranked {
  standings: Standings;
  /** Absent where the standings are the stored ones. */
  field?: Field;
}

interface Choices {
  board?: string;
  metric?: string;
  by?: string;
  out?: string;
}

function boardsOf({ task, metrics, boards }: Standings, { board, metric }: Choices): Board[] {
  for (const [what, id, known] of [
    ["metric", metric, metrics],
    ["board", board, boards],
  ] as const) {
    const ids = known.map((each) => each.id);
    if (id !== undefined && !ids.includes(id)) throw new InputError(`${task.id}: ${unknownName(what, id, ids)}`);
  }
  return boards.filter(({ id }) => id === (board ?? id));
}

export async function rankOutput(
  ranked: Ranked[],
  format: (typeof FORMATS)[number],
  choices: Choices,
): Promise<string | Uint8Array> {
  const view = { metric: choices.metric, families: choices.by === "family", brief: format === "latex" };
  const shown = ranked.map(({ standings }) => ({ standings, boards: boardsOf(standings, choices) }));
  if (format === "json") {
    const objects = shown.map(({ standings, boards }) => json(standings, boards, view));
    return `${JSON.stringify(objects.length === 1 ? objects[0] : objects, null, 2)}\n`;
  }
  if (format !== "csv" && format !== "arrow") {
    const write = { text: boardText, md: markdown, latex }[format];
    const text = shown
      .flatMap(({ standings, boards }) => boards.map((board) => write(tableOf(standings, board, view))))
      .join("\n");
    return choices.out ? stripVTControlCharacters(text) : text;
  }
  if (ranked.length > 1) throw new InputError(`--format ${format} takes one task, since each has its own metrics`);
  if (format === "csv") return csv(shown[0].standings, shown[0].boards, view);
  if (!choices.out && process.stdout.isTTY) throw new InputError("Arrow is not text; name a file with --out");
  const field = ranked[0].field as Field;
  const board = field.task.boards.find(({ id }) => id === choices.board);
  return (await import("../views/arrow.ts")).arrow(field, board ? boardCases(field.cases, board) : field.cases);
}
