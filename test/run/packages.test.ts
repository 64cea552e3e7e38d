import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { run } from "../../lib/index.ts";
import { folderWith, testWith } from "../support.ts";

testWith("sandbox", "python")(
  "the cache follows the code of installed packages, and keeps no failed import",
  async () => {
    const source =
      "def detect(train, test):\n    import importlib\n    return test[:, 0] * importlib.import_module('ours').SIGN";
    process.chdir(folderWith({ "p.py": source }));
    const ask = (python, code) => execFileSync(python, ["-c", code], { encoding: "utf8" }).trim();
    const venv = folderWith();
    execFileSync(process.env.PODIUM_PYTHON, ["-m", "venv", "--without-pip", venv]);
    const packages = ask(join(venv, "bin/python"), "import site; print(site.getsitepackages()[0])");
    ask(
      process.env.PODIUM_PYTHON,
      `import glob, numpy, os, shutil\nfor each in glob.glob(numpy.__path__[0] + '*'): shutil.copytree(each, os.path.join(${JSON.stringify(packages)}, os.path.basename(each)))`,
    );
    process.env.PODIUM_PYTHON = join(venv, "bin/python");
    function install(name, text) {
      mkdirSync(dirname(join(packages, name)), { recursive: true });
      writeFileSync(join(packages, name), text);
    }
    async function outcome() {
      const [{ cases, reused }] = (await run("anomaly-demo", ["p.py"], { case: ["ecg-mean"], jobs: 1 })).results;
      return [cases["ecg-mean-1"].status, reused, cases["ecg-mean-1"].metrics["vus-pr"]];
    }
    assert.equal([await outcome(), await outcome()], Array(2).fill(["error", 0, 0]));
    install("ours/__init__.py", "from .sign import SIGN");
    install("ours/sign.py", "SIGN = unknown");
    assert.equal(await outcome(), ["error", 0, 0]);
    install("ours/sign.py", "SIGN = +1");
    const [[, , plus], again] = [await outcome(), await outcome()];
    assert.equal(again, ["ok", 1, plus]);
    install("unrelated.py", "");
    assert.equal(await outcome(), again);
    install("ours/sign.py", "SIGN = -1");
    const [, reused, minus] = await outcome();
    assert.equal([reused, minus === plus], [0, false]);
  },
);

test.run();
