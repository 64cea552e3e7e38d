// Installs a program's declared packages into the cache, with uv. Only wheels are taken, and they are unpacked into a
// plain folder that no interpreter outside the sandbox has on its path. So nothing in them runs here, `.pth` files included.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { readStored, writeStored } from "../data/cache/store.ts";
import { digestOf } from "../data/digest.ts";
import { draftIn } from "../system/drafts.ts";
import { InputError, ifBadInput } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { cacheFolder } from "../system/paths.ts";
import { type Declared, declaredBy } from "./declared.ts";
import type { Program } from "./program.ts";
import { findPython, type Runtime } from "./runtime.ts";

type Versions = Record<string, string>;

/** What a declaration came to. It is kept, so that a new release does not change a program's results. */
interface Resolution {
  executable: string;
  /** Python's, and each package's. */
  versions: Versions;
}

const PIN = /^([a-z0-9][\w.-]*)==(\d[\w.!+]*)$/gim;

const folderOf = ({ versions }: Resolution) =>
  cacheFolder("packages", digestOf([versions, process.platform, process.arch]));
const minorOf = (version = "") => /^\d+\.\d+/.exec(version)?.[0];

/** An interpreter with NumPy and the packages that the program declares, and with no others. */
export async function declaredRuntime(program: Program, onNotice?: (notice: string) => void): Promise<Runtime> {
  const declared = declaredBy(program) as Declared;
  const usual = await findPython();
  const key = digestOf([declared, program.versions, usual.executable, usual.versions.python]);
  async function installed(): Promise<Runtime | undefined> {
    const known = readStored<Resolution>("resolutions", key);
    if (!known || !existsSync(folderOf(known)) || !existsSync(known.executable)) return undefined;
    const python = known.executable === usual.executable ? usual : await findPython(known.executable);
    if (python.versions.python !== known.versions.python) return undefined;
    return { ...python, searchPath: [], packages: folderOf(known), versions: known.versions };
  }
  async function install(): Promise<Runtime> {
    if (!(await installed())) {
      onNotice?.(`installing the packages that ${program.main} declares`);
      writeStored("resolutions", key, await build(declared, usual, program.versions));
    }
    return (await installed()) as Runtime;
  }
  const lock = cacheFolder("packages", ".lock");
  return (
    (await installed()) ??
    exclusively(lock, install, { waitMs: Number.POSITIVE_INFINITY }).catch(
      ifBadInput(({ message }) => {
        throw new InputError(`the packages that ${program.main} declares could not be installed: ${message}`);
      }),
    )
  );
}

async function build(declared: Declared, usual: Runtime, { python: pinned, ...pins }: Versions = {}) {
  const draft = draftIn(cacheFolder("packages"));
  mkdirSync(draft);
  try {
    const { executable, versions } = await choosePython(draft, usual, declared.python, minorOf(pinned));
    const list = (name: string, lines: string[]) => {
      writeFileSync(join(draft, name), lines.join("\n"));
      return name;
    };
    // An entry's record is a stranger's text too.
    const constraints = Object.entries(pins).flatMap((pin) => pin.join("==").match(PIN) ?? []);
    // Such a build, as in torch==2.9.0+cpu, is only on PyTorch's own index.
    const backend = /\+(cpu|cu\d+)$/.exec(pins.torch ?? "")?.[1];
    const common = ["--python", executable, "--only-binary=:all:", ...(backend ? [`--torch-backend=${backend}`] : [])];
    const resolved = await uv(draft, [
      ...["pip", "compile", list("declared.in", ["numpy", ...declared.dependencies]), ...common],
      ...["--constraints", list("recorded.txt", constraints), "--no-header", "--no-annotate"],
    ]);
    const found = [...resolved.matchAll(PIN)];
    const packages = Object.fromEntries(found.map(([, name, version]) => [name, version]));
    const resolution: Resolution = { executable, versions: { ...packages, python: versions.python } };
    if (existsSync(folderOf(resolution))) return resolution;
    const exact = list(
      "exact.txt",
      found.map(([line]) => line),
    );
    // The folder will be read-only, so Python could not keep what it compiles.
    await uv(draft, ["pip", "install", "-r", exact, ...common, "--no-deps", "--target=site", "--compile-bytecode"]);
    renameSync(join(draft, "site"), folderOf(resolution));
    return resolution;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** One of the version that it last ran on, if there is one, and else the usual one or any other that it allows. */
async function choosePython(cwd: string, usual: Runtime, allowed?: string, last?: string): Promise<Runtime> {
  const PATH = dirname(realpathSync(usual.executable)) + delimiter + process.env.PATH;
  async function find(request: string): Promise<Runtime> {
    const found = (await uv(cwd, ["python", "find", "--system", "--no-project", request], { PATH })).trim();
    return realpathSync(found) === realpathSync(usual.executable) ? usual : findPython(found);
  }
  if (last === minorOf(usual.versions.python)) return usual;
  const same = last ? await find(last).catch(ifBadInput(() => undefined)) : undefined;
  return same ?? (allowed ? find(allowed) : usual);
}

async function uv(cwd: string, args: string[], more = {}): Promise<string> {
  const env = {
    ...{ UV_PYTHON_PREFERENCE: "system", UV_PYTHON_DOWNLOADS: "never" },
    ...(process.env.PODIUM_OFFLINE === "1" && { UV_OFFLINE: "1" }),
    ...process.env,
    ...more,
  };
  try {
    return (await promisify(execFile)("uv", [...args, "--color=never"], { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    throw new InputError(
      code === "ENOENT"
        ? 'uv is not on PATH; install it, as with "pip install uv"'
        : `uv says\n${stderr?.trimEnd() || message}`,
    );
  }
}
