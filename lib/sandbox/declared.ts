// The packages that a Python program declares, in the inline script metadata of PEP 723.
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { InputError } from "../system/errors.ts";
import type { Program } from "./program.ts";

export interface Declared {
  dependencies: string[];
  /** The versions of Python that it runs on. */
  python?: string;
}

/** A name, extras, versions and a marker (PEP 508). No address, path or option fits: those could run code to install. */
const REQUIREMENT =
  /^[a-z0-9][\w.-]* *(\[[\w., -]*\])? *(\(? *[<>=!~][\w<>=!~.*+, -]*\)?)? *(;[\w<>=!~.*+,'"() -]+)?$/i;
/** uv takes a name with one of these endings for a file. */
const ARCHIVE = /^[\w.-]*\.(whl|zip|tar|t[gbxl]z|gz|bz2|xz|lz|lzma|zst)(?![\w.-])/i;

const schema = z.object({
  dependencies: z
    .array(
      z
        .string()
        .trim()
        .max(500)
        .refine((text) => REQUIREMENT.test(text) && !ARCHIVE.test(text), {
          error: ({ input }) =>
            `${JSON.stringify(input)} is not a package's name with its versions, as in "scipy>=1.13"; a package of your own goes in with --include`,
        }),
    )
    .max(500)
    .default([]),
  "requires-python": z
    .string()
    .trim()
    .regex(/^[<>=!~][\d<>=!~.*, ]*$/, 'must be like ">=3.11"')
    .optional(),
  tool: z
    .object({
      uv: z.undefined("is not read, since a program may not choose its index; set UV_DEFAULT_INDEX instead").optional(),
    })
    .optional(),
});

/** Undefined where the main file has no `# /// script` block. */
export function declaredBy({ language, main, files }: Program): Declared | undefined {
  const lines = files[main].split(/\r\n?|\n/).map((line) => line.trimEnd());
  const start = lines.indexOf("# /// script");
  if (language !== "python" || start < 0) return undefined;
  const refusal = (why: string, line = start) => new InputError(`${main}:${line + 1}  ${why}`);
  const after = lines.findIndex((line, at) => at > start && !/^#( |$)/.test(line));
  const end = lines.lastIndexOf("# ///", after);
  if (end < start) throw refusal('its "# /// script" block does not end with "# ///"');
  if (lines.includes("# /// script", start + 1)) throw refusal('it has more than one "# /// script" block');
  try {
    const block = schema.parse(
      parse(
        lines
          .slice(start + 1, end)
          .map((line) => line.slice(2))
          .join("\n"),
      ),
    );
    return { dependencies: block.dependencies, python: block["requires-python"] };
  } catch (error) {
    if (error instanceof TomlError) throw refusal(error.message.split("\n")[0], start + error.line);
    if (!(error instanceof z.ZodError)) throw error;
    const [{ path, message }] = error.issues;
    throw refusal(`${path.filter((key) => typeof key === "string").join(".")}: ${message}`);
  }
}
