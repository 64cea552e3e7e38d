/**
 * The runs of ones among 0/1 flags, as the bands of a picture.
 *
 * @example bandsOf(Uint8Array.of(0, 1, 1, 0, 1)) // [[1, 3], [4, 5]]
 */
export function bandsOf(flags: Uint8Array): [from: number, to: number][] {
  const bands: [number, number][] = [];
  for (let from = flags.indexOf(1); from >= 0; ) {
    const end = flags.indexOf(0, from);
    const to = end < 0 ? flags.length : end;
    bands.push([from, to]);
    from = flags.indexOf(1, to);
  }
  return bands;
}
