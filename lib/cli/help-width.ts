/** Stands in for yargs' `string-width`, whose Unicode tables take longer to set up than the rest of --help, which is ASCII. */
export default function helpWidth(text: string): number {
  return text.length;
}
