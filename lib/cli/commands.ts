import type { CommandModule } from "yargs";
import { audit } from "./audit.ts";
import { compare } from "./compare.ts";
import { data } from "./data.ts";
import { evaluator } from "./evaluator.ts";
import { evolve } from "./evolve.ts";
import { importResults } from "./import.ts";
import { list } from "./list.ts";
import { scaffold } from "./new.ts";
import { rank } from "./rank.ts";
import { run } from "./run.ts";
import { score } from "./score.ts";
import { site } from "./site.ts";
import { submit } from "./submit.ts";
import { tryProgram } from "./try.ts";
import { verify } from "./verify.ts";

// Each command imports its libraries inside its handler, so that --help loads none of them.
export const COMMANDS = [
  list,
  scaffold,
  data,
  run,
  score,
  audit,
  tryProgram,
  evolve,
  compare,
  evaluator,
  submit,
  importResults,
  verify,
  rank,
  site,
] as CommandModule[];
