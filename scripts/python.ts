import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

function imports(python: string, modules: string[]): boolean {
  return spawnSync(python, ["-c", `import ${modules.join(", ")}`]).status === 0;
}

/** The Python of a virtual environment in `folder`, which is made, and given `installs`, if it lacks `modules`. */
export function pythonWith(folder: string, modules: string[], ...installs: string[][]): string {
  const python = resolve(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  if (existsSync(python) && imports(python, modules)) return python;
  const quiet = { stdio: ["ignore", 2, 2] } as { stdio: ["ignore", number, number] };
  console.error(`setting up ${modules.join(", ")} in ${folder}`);
  execFileSync("python3", ["-m", "venv", folder], quiet);
  for (const packages of installs) execFileSync(python, ["-m", "pip", "install", "--quiet", ...packages], quiet);
  return python;
}

/** A Python with NumPy: the system's if it has that, else the project's own. Undefined with no Python at all. */
export function pythonForTests(): string | undefined {
  const system = process.env.PODIUM_PYTHON || "python3";
  if (imports(system, ["numpy"])) return system;
  return imports("python3", ["sys"]) ? pythonWith(join(".venv", "test"), ["numpy"], ["numpy"]) : undefined;
}

/** A Python with what the tests of the Python package need. */
export function pythonForClient(): string {
  const modules = ["numpy", "pandas", "joblib", "pytest", "mypy"];
  return pythonWith(join(".venv", "client"), modules, [...modules, "pandas-stubs"]);
}
