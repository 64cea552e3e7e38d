import { shownPath } from "../../system/paths.ts";

/** One file of a dataset, as plain data that can go to a worker. */
export interface DataFile {
  /** The file on disk, or the zip that holds it. */
  path: string;
  member?: string;
  /** Its path inside the dataset's folder or zip, with forward slashes and without `.gz`. */
  name: string;
  bytes: number;
  /** Changes whenever the content may have. */
  stamp: string;
}

/** The file as messages name it. */
export function shownFile({ path, member }: DataFile): string {
  return member ? `${shownPath(path)}/${member}` : shownPath(path);
}
