// What `run` and `try` share for a sweep.
import type { Standings } from "../ranking/standings.ts";
import type { Grid, Swept } from "../run/sweep.ts";
import { InputError } from "../system/errors.ts";
import { distinct, recordOf } from "../system/group.ts";
import { formatTable, type PrintOptions } from "../views/formats.ts";
import { ablationTable } from "../views/versus-table.ts";

/** `--param` as the library's options: a sweep where some name has several values, and else plain settings. */
export function settingsOf({ param = {}, format, caption, label }: PrintOptions & { param?: Grid }) {
  if (Object.values(param).some((values) => distinct(values).length > 1)) return { sweep: param, params: undefined };
  if (format || caption || label)
    throw new InputError('--format, --caption and --label are for a sweep; "podium rank --only" makes other tables');
  return { sweep: undefined, params: recordOf(Object.keys(param), (name) => param[name][0]) };
}

export function sweepText(comparison: Standings, swept: Swept, options: PrintOptions): string[] {
  return [formatTable(ablationTable(comparison, swept), options).trimEnd()];
}
