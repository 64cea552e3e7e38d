import { IMPUTATION_CONVENTIONS } from "../../../metrics/imputation/catalog.ts";
import type { Auditor } from "../../auditor.ts";
import type { Dataset, Protocol } from "../spec.ts";
import { explain } from "./explain.ts";
import { ofCells } from "./suite.ts";

export const auditor: Auditor<Protocol, Dataset> = {
  suites: [ofCells],
  explain,
  readings: (protocol) =>
    Object.fromEntries(
      [protocol.convention, ...IMPUTATION_CONVENTIONS].map((convention) => [
        convention,
        { scoring: { ...protocol, convention } },
      ]),
    ),
};
