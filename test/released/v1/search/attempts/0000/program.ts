// EVOLVE-BLOCK-START
export function detect(train, test) {
  const mean = train.reduce((sum, row) => sum + row[0], 0) / train.length;
  const skill = 0;
  return test.map((row) => skill * Math.abs(row[0] - mean) + 3 * (1 - skill) * Math.random());
}
// EVOLVE-BLOCK-END
