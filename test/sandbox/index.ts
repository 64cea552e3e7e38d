// A package index on loopback, with wheels that are made here.
import { execFileSync } from "node:child_process";
import { strToU8, zipSync } from "fflate";
import { folderWith, withServer } from "../support.ts";

export function wheel(name, version, files, requires = []) {
  const info = `${name}-${version}.dist-info`;
  const all = {
    ...files,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${requires.map((each) => `Requires-Dist: ${each}\n`).join("")}`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
  };
  all[`${info}/RECORD`] = [...Object.keys(all), `${info}/RECORD`].map((path) => `${path},,\n`).join("");
  return { [`${name}-${version}-py3-none-any.whl`]: zipOf(all) };
}

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

/** Stands in for NumPy's large wheel: it puts the folder of the tests' own NumPy on the path. */
function numpy() {
  const code = "import numpy, os; print(os.path.dirname(numpy.__path__[0]))";
  return wheel("numpy", "2.0", { "numpy.pth": String(execFileSync(process.env.PODIUM_PYTHON, ["-c", code])) });
}

export const declaring = (...packages) => `# /// script\n# dependencies = ${JSON.stringify(packages)}\n# ///\n`;

/** Points uv at these files, by name, while `work` runs. It may change them, and gets the server's address. */
export function withIndex(files, work) {
  Object.assign(files, numpy());
  function serve({ url }, response) {
    const [, folder, name] = url.split("/");
    const links = Object.keys(files).flatMap((file) =>
      file.startsWith(`${name}-`) ? `<a href="/files/${file}">${file}</a>` : [],
    );
    const body = folder === "simple" ? links.join("") : files[name];
    if (!body) return response.writeHead(404).end();
    const type = folder === "simple" ? "text/html" : "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
  }
  return withServer(serve, (address) => {
    for (const name of Object.keys(process.env)) if (/^UV_|_proxy$/i.test(name)) delete process.env[name];
    const uv = { UV_DEFAULT_INDEX: `${address}/simple`, UV_NO_CONFIG: "1", UV_NO_CACHE: "1" };
    Object.assign(process.env, uv, { PODIUM_OFFLINE: "", PODIUM_CACHE: folderWith() });
    return work(address);
  });
}
