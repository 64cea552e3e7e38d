import { once } from "node:events";
import { join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../system/errors.ts";
import { packageRoot } from "../system/paths.ts";
import type { SiteOptions } from "../views/site/build.ts";

/** Builds the stored leaderboards into `out` as a static site. `force` replaces files that no build wrote. */
export async function site(
  tasks: string[] = [],
  options: Pick<SiteOptions, "title" | "url" | "repository" | "templates" | "all"> & {
    out?: string;
    force?: boolean;
  } = {},
) {
  const { out = "public", force, title, url, repository, templates, all } = options;
  for (const [name, address] of Object.entries({ url, repository }))
    if (address !== undefined && !(/^https?:/i.test(address) && URL.canParse(address)))
      throw new InputError(`--${name} takes an http or https address`);
  // The audit for the metrics' pages runs on another core while the others are built.
  const auditor = new Worker(join(packageRoot, "dist/audit/report-thread.js"), { execArgv: [] });
  const audit = once(auditor, "message").then(([report]) => report);
  const [{ buildSite }, { writeSite }] = [
    await import("../views/site/build.ts"),
    await import("../views/site/write-site.ts"),
  ];
  const chosen = {
    tasks: tasks.length > 0 ? tasks : undefined,
    title,
    url: url && new URL(url).href,
    repository: repository && new URL(repository).href,
    templates,
    all,
    audit,
  };
  const { files, notices } = await buildSite(chosen).finally(() => auditor.terminate());
  writeSite(resolve(out), files, { force });
  return {
    index: resolve(out, "index.html"),
    pages: [...files.keys()].filter((path) => path.endsWith(".html")).length,
    notices,
  };
}
