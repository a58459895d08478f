import { h } from "../dom.js";
import { bytes, count, percent, shortSite } from "../format.js";
import { bar, card, tiles } from "../parts.js";
import { numeric, table } from "../table.js";

const levelText = ({ useMemory, useOffHeap, useDisk, deserialized }) =>
  [useOffHeap ? "off-heap" : useMemory && "memory", useDisk && "disk", !deserialized && "serialized"].filter(Boolean).join(", ");

const name = (cache) => [
  h("span", { class: "clip", title: cache.name }, cache.name),
  h("code", { class: "clip dim", title: cache.site.name }, shortSite(cache.site)),
];

const filled = ({ cachedPartitions, partitions }) => [
  h("small", { class: "dim" }, partitions ? `${count(cachedPartitions)} / ${count(partitions)}` : "not computed"),
  bar(cachedPartitions / partitions),
];

const COLUMNS = [
  { title: "Frame", cell: name },
  { title: "Level", cell: (cache) => levelText(cache.level) },
  { title: "Partitions cached", cell: filled },
  numeric("Reads", (cache) => cache.reads),
  numeric("In memory", (cache) => cache.memoryBytes, bytes),
  numeric("On disk", (cache) => cache.diskBytes, bytes),
];

export function storage({ caches, executors }, view) {
  const sum = (...names) => executors.flatMap(({ gauges }) => names.map((each) => gauges[each] ?? 0)).reduce((a, b) => a + b, 0);
  const [used, capacity] = [sum("storage", "off_heap_storage"), sum("capacity", "off_heap_capacity")];
  return [
    h("h1", null, "Storage"),
    tiles([
      ["In memory", bytes(used)],
      ["Room for", bytes(capacity)],
      ["Used", percent(used / (capacity || 1))],
      ["On disk", bytes(caches.reduce((total, cache) => total + cache.diskBytes, 0))],
    ]),
    card(null, table(view, "caches", COLUMNS, caches, "Nothing is cached.")),
  ];
}
