// Where the weights that an entry does not keep can be had.
import { existsSync } from "node:fs";
import { InputError } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { cacheFolder, shownPath } from "../system/paths.ts";
import type { Program } from "./program.ts";
import { type Weight, weightAt } from "./weights.ts";

type OnDownload = (name: string, bytes: number, total?: number) => void;

export const ADDRESS_FORMS = "a URL without a password, or hf://owner/model@revision/file";
const HUGGING_FACE = /^hf:\/\/(\w[\w.-]*\/\w[\w.-]*)@(\w[\w.%-]*)\/(\S+)$/;

/** Undefined where it is none of `ADDRESS_FORMS`. */
export function urlOf(address: string): string | undefined {
  const [, model, revision, file] = HUGGING_FACE.exec(address) ?? [];
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (model) return `${hub}/${model}/resolve/${revision}/${file}`;
  return /^https?:\/\/[^@/\s]+(\/\S*)?$/i.test(address) && URL.canParse(address) ? address : undefined;
}

/** The program with all of its weights on this machine. */
export async function withWeightsHere(program: Program, onDownload?: OnDownload): Promise<Program> {
  if (!program.weights) return program;
  const weights: [string, Weight][] = [];
  for (const [name, weight] of Object.entries(program.weights))
    weights.push([name, { ...weight, path: weight.path ?? (await fetchWeight(name, weight, onDownload)) }]);
  return { ...program, weights: Object.fromEntries(weights) };
}

async function fetchWeight(name: string, { bytes, sha256, address }: Weight, onDownload?: OnDownload): Promise<string> {
  const target = cacheFolder("weights", sha256);
  const url = urlOf(address as string);
  const isHere = () => existsSync(target) && weightAt(target).sha256 === sha256;
  async function unlessHere(): Promise<void> {
    if (isHere()) return;
    const { download } = await import("../data/find/download.ts");
    await download({ path: name, url, sha256, bytes }, target, onDownload);
  }
  try {
    if (!isHere()) {
      if (process.env.PODIUM_OFFLINE === "1") throw new Error("PODIUM_OFFLINE is set");
      await exclusively(`${target}.lock`, unlessHere, { waitMs: Number.POSITIVE_INFINITY });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} could not be downloaded (${(error as Error).message}). Get it from ${url} and save it as ${shownPath(target)}`,
    );
  }
  // The board shows the size that the entry states.
  const found = weightAt(target).bytes;
  if (found !== bytes) throw new InputError(`${name} has ${found} bytes, and its entry says ${bytes}`);
  return target;
}
