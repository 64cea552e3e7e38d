import type { CommandModule } from "yargs";
import { data } from "./data.ts";
import { list } from "./list.ts";
import { scaffold } from "./new.ts";
import { run } from "./run.ts";
import { score } from "./score.ts";
import { tryProgram } from "./try.ts";

// Each command imports its libraries inside its handler, so that --help loads none of them.
export const COMMANDS = [list, scaffold, data, run, score, tryProgram] as CommandModule[];
