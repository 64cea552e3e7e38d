// Preloaded into a command, this kills it at its KILL_AT-th change to a file, with half of that write done.
// Every thread counts its changes in the file KILL_COUNT.
const fs = require("node:fs");

const tally = fs.openSync(process.env.KILL_COUNT, "a");
for (const name of ["writeFileSync", "renameSync", "rmSync"]) {
  const change = fs[name];
  fs[name] = (path, ...rest) => {
    fs.writeSync(tally, ".");
    if (fs.fstatSync(tally).size >= Number(process.env.KILL_AT)) {
      if (name === "writeFileSync") change(path, rest[0].slice(0, rest[0].length >> 1));
      process.kill(process.pid, "SIGKILL");
    }
    return change(path, ...rest);
  };
}
require("node:module").syncBuiltinESMExports();
