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

/** The items that differ as JSON. */
export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** An object with a value for each key. */
export function recordOf<Value>(keys: Iterable<string>, valueFor: (key: string, at: number) => Value) {
  return Object.fromEntries([...keys].map((key, at) => [key, valueFor(key, at)])) as Record<string, Value>;
}

export function withoutUndefined<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;
}

const MOST_REMEMBERED = 50_000;

/** A pure function of a text that works out each answer once, as long as the texts are not too many. */
export function remembered<Value>(work: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (known.size >= MOST_REMEMBERED) known.clear();
    return known.get(text) ?? (known.set(text, work(text)).get(text) as Value);
  };
}
