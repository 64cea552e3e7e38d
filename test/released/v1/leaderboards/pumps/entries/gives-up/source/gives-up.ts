export const detect = (_train, test) => test.map(([value]) => (value > 1.2 ? value : 0));
