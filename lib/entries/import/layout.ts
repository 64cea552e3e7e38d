// What each column of a table of results holds.

import type { Table } from "../../data/formats/columns.ts";
import { dataColumns, findColumn, needColumn, plainName } from "../../data/table.ts";
import type { Kind } from "../../kinds/kind.ts";
import type { Metric } from "../../metrics/metric.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { type OutsideOptions, ROLES, type Role } from "../../task/baselines.ts";

const USUAL_NAMES: Record<Role, string[]> = {
  case: ["case", "file", "filename", "series"],
  family: ["family", "dataset"],
  method: ["method", "model", "algorithm", "detector", "AD_Name", "name"],
  metric: ["metric"],
  value: ["value", "score"],
  std: ["std", "sd"],
  leak: ["leak", "leak_flag"],
};

export interface TableLayout {
  roles: Partial<Record<Role, number>>;
  /** The columns of figures, and what their names stand for. In a long table there is one, whose name says nothing. */
  figures: number[];
  across: "value" | "metric" | "method" | "family";
  /** The names of the columns that are not read. */
  unread: string[];
}

/** The kind's metric with this id, title or alias, however it is spelt. */
export function metricNamed({ metrics }: Kind, name: string): Metric | undefined {
  const plain = plainName(name);
  return metrics.find(({ id, title, aliases = [] }) =>
    [id, title, ...aliases].some((each) => plainName(each) === plain),
  );
}

/** What the cells tell, where the header leaves it open. */
export interface Contents {
  /** What the first column holds. */
  firstHolds?: Role;
  /** Whether a column has no figure at all, as one of remarks does. */
  isWords?(column: number): boolean;
}

export function layoutOf(
  table: Table,
  kind: Kind,
  options: OutsideOptions,
  { firstHolds, isWords }: Contents,
): TableLayout {
  const { names, file } = table;
  const filters = Object.keys(options.where ?? {}).map((name) => needColumn(table, name));
  const roles: TableLayout["roles"] = {};
  for (const [role, name] of Object.entries(options.roles ?? {})) roles[role as Role] = needColumn(table, name);
  const isFree = (at: number) => !filters.includes(at) && !Object.values(roles).includes(at);
  for (const role of ROLES) {
    const at = roles[role] ?? findColumn(table, ...USUAL_NAMES[role]);
    // A filter on the family, or on the case, leaves figures of the whole task; any other still says what they are.
    const spent = filters.includes(at as number) && (role === "family" || role === "case");
    if (at !== undefined && !spent && !Object.values(roles).includes(at)) roles[role] = at;
  }
  const keyed = () => roles.case !== undefined || roles.family !== undefined;
  if (firstHolds && !keyed() && roles[firstHolds] === undefined && isFree(0)) roles[firstHolds] = 0;
  const facts = (kind.caseColumns ?? []).map(plainName);
  const others = dataColumns(table).filter((at) => isFree(at) && !facts.includes(plainName(names[at])));
  const chosen = options.columns?.map((name) => needColumn(table, name));
  const laidOut = (across: TableLayout["across"], figures: number[]) => {
    if (figures.length === 0) throw new InputError(`${file}: no column of figures among ${abridge(names)}`);
    return { roles, across, figures, unread: others.filter((at) => !figures.includes(at)).map((at) => names[at]) };
  };
  if (roles.value !== undefined) {
    if (chosen) throw new InputError(`${file}: its figures are all in one column, so choose rows with "where"`);
    return laidOut("value", [roles.value]);
  }
  const metrics = others.filter((at) => metricNamed(kind, names[at]));
  if (metrics.length > 0) return laidOut("metric", chosen ?? metrics);
  if (keyed() !== (roles.method !== undefined))
    return laidOut(keyed() ? "method" : "family", chosen ?? others.filter((at) => !isWords?.(at)));
  throw new InputError(
    `${file}: cannot tell what the columns ${abridge(names)} hold. Name them by their roles (${ROLES.join(", ")}), such as ${keyed() ? "value" : "case"}=NAME`,
  );
}
