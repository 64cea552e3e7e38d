import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../system/errors.ts";

const CARDS = "/proc/driver/nvidia/gpus";

/** Where CUDA looks to see that its driver is loaded. */
export const GPU_DRIVER_STATE = ["/sys/module/nvidia/initstate", "/sys/module/nvidia_uvm/initstate"];

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** The device files that CUDA computes with, or WSL's one, and none of a display. */
export function gpuDevices(folder = "/dev"): string[] {
  return namesIn(folder)
    .filter((name) => /^(nvidia(\d+|ctl|-uvm|-uvm-tools|-caps)|dxg)$/.test(name))
    .map((name) => join(folder, name));
}

/** The cards that the user or Slurm chose, and the workspace that cuBLAS needs to repeat its results. */
export function gpuEnv(): Record<string, string> {
  const chosen = Object.entries(process.env).filter(([name]) => /^CUDA_(VISIBLE_DEVICES|DEVICE_ORDER)$/.test(name));
  return { ...Object.fromEntries(chosen), CUBLAS_WORKSPACE_CONFIG: ":4096:8" };
}

export function gpuModels(): string[] {
  const about = namesIn(CARDS).map((card) => readFileSync(join(CARDS, card, "information"), "utf8"));
  return [...new Set(about.flatMap((text) => /^Model:\s*(.+)/m.exec(text)?.[1] ?? []))];
}

export function needGpu(): void {
  if (gpuDevices().length === 0) throw new InputError("--gpu: this machine has no NVIDIA device under /dev");
}
