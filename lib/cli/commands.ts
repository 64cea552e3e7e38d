import type { CommandModule } from "yargs";
import { compare } from "./compare.ts";
import { data } from "./data.ts";
import { evaluator } from "./evaluator.ts";
import { evolve } from "./evolve.ts";
import { list } from "./list.ts";
import { scaffold } from "./new.ts";
import { run } from "./run.ts";
import { score } from "./score.ts";
import { tryProgram } from "./try.ts";

// Each command imports its libraries inside its handler, so that --help loads none of them.
export const COMMANDS = [list, scaffold, data, run, score, tryProgram, evolve, compare, evaluator] as CommandModule[];
