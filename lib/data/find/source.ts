import * as z from "zod";

const address = z.url({ protocol: /^https?$/ });

/** The keys that say where a file or folder is. Datasets spread them into their own schema. */
export const sourceShape = {
  path: z
    .string()
    .min(1)
    .describe("Looked for beside the task, in the workspace, under PODIUM_DATA, then among the downloads"),
  also: z
    .array(z.string().min(1))
    .optional()
    .describe("Other paths that hold the same values, as in another format; looked for before any download"),
  url: address.optional().describe("Downloaded when the path is not found"),
  page: address.optional().describe("Where a person can get it, when no address serves the file itself"),
  sha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/, "must be 64 hexadecimal digits")
    .optional()
    .describe("Checked after a download"),
};

export const sourceSchema = z.strictObject(sourceShape);
export type Source = z.infer<typeof sourceSchema>;
