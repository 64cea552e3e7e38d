export const detect = (_train, test) => test.map(([value]) => value + Math.random());
