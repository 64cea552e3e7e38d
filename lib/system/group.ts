/** `Map.groupBy`, which Node 20 lacks. Groups are in the order of their first items. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** @example rowsByName(["a", "b", "a"]) // "a" to [0, 2], and "b" to [1] */
export function rowsByName(names: string[]): Map<string, number[]> {
  return groupBy(names.keys(), (row) => names[row]);
}
