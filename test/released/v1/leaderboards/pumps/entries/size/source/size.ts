export const detect = (_train, test) => test.map(([value]) => Math.abs(value));
