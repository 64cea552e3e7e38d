import { abridge } from "../../system/errors.ts";
import { counted, significant } from "../../system/figures.ts";
import { shellWord } from "../../system/names.ts";
import { paragraphs, printable, styled, textTable } from "../../views/text.ts";
import type { FunctionAudit } from "../against.ts";
import type { Answer } from "../session.ts";
import { propertyText, small } from "./metrics.ts";

const MOST_FAILURES = 5;

const shown = (value: number | null) => (value === null ? "undefined" : String(significant(value, 12)));
const answerText = (answer: Answer) => ("value" in answer ? `gives ${shown(answer.value)}` : answer.message);

function headline({
  function: name,
  metric,
  matches,
  conventions: [nearest],
  tried,
  tolerance,
}: FunctionAudit): string {
  if (matches.length > 0) return `${name} matches ${metric} under ${new Intl.ListFormat("en-GB").format(matches)}.`;
  const start = `${name} matches no convention of ${metric}.`;
  if (tried.answered === 0) return `${start} It gave no number for any input.`;
  const gap = nearest.largestGap > tolerance ? `, with gaps of up to ${small(nearest.largestGap)}` : "";
  return `${start} The nearest is ${nearest.convention}${gap}.`;
}

function findings(audit: FunctionAudit): string[] {
  const { explanation, roundingOnly, traits = [], failures, degenerate, conventions, tried } = audit;
  const lines = failures
    .slice(0, MOST_FAILURES)
    .map(({ count, first, message }) => `On ${count > 1 ? `${count} inputs, such as ` : ""}"${first}" it ${message}`);
  if (failures.length > MOST_FAILURES)
    lines.push(`It failed in ${failures.length - MOST_FAILURES} more ways, which --json lists.`);
  if (failures.some(({ status }) => status === "timeout")) lines.push("If it is only slow, raise --timeout.");
  if (tried.untried > 0) lines.push(`That leaves ${counted(tried.untried, "input")} untried.`);
  if (explanation) {
    const { mistake, convention, fits, of, misses } = explanation;
    const but = misses.length > 0 ? `: all but ${abridge(misses, 4)}` : "";
    lines.unshift(
      `Likely cause: ${mistake}.`,
      `With that one change, ${convention} gives its values on ${fits} of ${of} inputs${but}.`,
    );
  }
  if (roundingOnly)
    lines.push("Every gap is as small as single precision or a guard in a denominator; --tolerance 2e-5 accepts them.");
  if (traits.length > 0 && !explanation)
    lines.push(`It departs from ${conventions[0].convention} only on inputs with ${traits.join(" and with ")}.`);
  if (!explanation && audit.matches.length === 0)
    lines.push(
      ...audit.otherInputs.map((form) => `If it takes ${form}, and not ${audit.input}, pass --input ${form}.`),
    );
  if (degenerate) {
    lines.push(`With ${degenerate.name}, which decides no verdict:`);
    for (const { name, answer, expected } of degenerate.cases) {
      const others = Object.entries(expected).map(([convention, value]) => `${convention} ${shown(value)}`);
      lines.push(`  on "${name}" it ${answerText(answer)}; ${others.join(", ")}`);
    }
  }
  return lines;
}

export function functionText(audit: FunctionAudit): string[] {
  const { conventions, counterexample, properties, tried, tolerance, sandboxed } = audit;
  const [{ convention }] = conventions;
  const agreement = conventions.map((each) => [
    each.convention,
    `${each.agrees} of ${each.of}`,
    small(each.largestGap),
  ]);
  const smallest = counterexample && [
    `Smallest disagreement found, of ${counted(counterexample.size, counterexample.unit)}: it ${answerText(counterexample.answer)}, and ${convention} gives ${shown(counterexample.expected)}.`,
    `  podium score ${shellWord(counterexample.file)} ${counterexample.options.join(" ")} --explain`,
  ];
  const seen = properties.map((each) => [each.property, propertyText(each), each.promised ? "yes" : "no"]);
  const sections = [
    [
      styled("bold", printable(headline(audit))),
      `It got (${audit.arguments.join(", ")}) for ${counted(tried.vectors, "vector")} and ${counted(tried.generated, "generated input")}, with a tolerance of ${tolerance}${sandboxed ? "" : ", outside the sandbox"}.`,
    ],
    tried.answered > 0 ? textTable([["convention", "agrees on", "largest gap"], ...agreement], "l") : [],
    findings(audit).map(printable),
    (smallest ?? []).map(printable),
    seen.length > 0 ? textTable([["property", "seen", `promised by ${convention}`], ...seen], "lll") : [],
  ];
  return paragraphs(sections);
}
