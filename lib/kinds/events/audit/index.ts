import { mean, rootMeanSquare } from "simple-statistics";
import { plainName } from "../../../data/table.ts";
import { pooledValue, reduceTally, type Tally } from "../../../metrics/metric.ts";
import type { Auditor, Reading } from "../../auditor.ts";
import { score } from "../protocol.ts";
import type { Dataset, Protocol } from "../spec.ts";
import { explain } from "./explain.ts";
import { mostAt, SUITES } from "./suites.ts";

/** The protocol's roots taken the other way: after pooling the sequences, or for each one. */
function otherRoot(protocol: Protocol): Reading<Protocol> {
  const reduce = (id: string, tally: Tally) => {
    if (!id.startsWith("rmse")) return reduceTally({}, tally);
    const each = Array.from(
      tally.sums,
      (sum, at) => pooledValue({ root: id === "rmse" }, sum, tally.weights[at]) as number,
    );
    return id === "rmse" ? mean(each) : rootMeanSquare(each);
  };
  return {
    score: (data, prediction, ids) =>
      Object.fromEntries(
        Object.entries(score(data, prediction, protocol, ids).metrics).map(([id, tally]) => [
          id,
          reduce(id, tally as Tally),
        ]),
      ),
  };
}

function readings(protocol: Protocol): Record<string, Reading<Protocol>> {
  const published = {
    cdiff: { gaps: "stored", limit: undefined },
    openfim: { gaps: "timestamps", limit: 100 },
  } as const;
  const isOwn = ({ gaps, limit }: Pick<Protocol, "gaps" | "limit">) =>
    gaps === protocol.gaps && limit === protocol.limit;
  const own = Object.entries(published).find(([, each]) => isOwn(each))?.[0] ?? "task";
  const others = Object.entries(published).filter(([name]) => name !== own);
  return {
    [own]: {},
    ...Object.fromEntries(others.map(([name, each]) => [name, { protocol: { ...protocol, ...each } }])),
    [protocol.horizon === "next" ? "root by sequence" : "root after pooling"]: otherRoot(protocol),
  };
}

export const auditor: Auditor<Protocol, Dataset> = {
  suites: SUITES,
  explain,
  readings,
  most(metric, family, { horizon }, datasets) {
    const named = datasets.flatMap((each) =>
      each.format !== "generated" && plainName(each.name) === plainName(family) && each.marks ? [each.marks] : [],
    );
    const marks = typeof named[0] === "object" ? named[0].length : named[0];
    if (horizon === "next" || marks === undefined || metric !== "rmse-e") return undefined;
    return {
      value: mostAt(metric, horizon, marks) as number,
      why: `N·√(2/K) for a horizon of ${horizon} and ${marks} marks`,
    };
  },
};
