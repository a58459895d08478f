import { memoryChart } from "../chart.js";
import { h } from "../dom.js";
import { bytes, count, millis } from "../format.js";
import { card } from "../parts.js";
import { metric, numeric, table } from "../table.js";

const gauge = (executor, name) => executor.samples.at(-1)?.gauges[name] ?? 0;

const collections = (title, kind) => ({
  ...numeric(title, (row) => gauge(row, `${kind}_millis`)),
  cell: (row) => `${count(gauge(row, `${kind}_collections`))} · ${millis(gauge(row, `${kind}_millis`))}`,
});

const COLUMNS = [
  { title: "Executor", key: (row) => row.id, cell: (row) => row.id },
  numeric("Cores", (row) => gauge(row, "cores")),
  numeric("Heap limit", (row) => gauge(row, "heap_limit"), bytes),
  numeric("Running", (row) => row.tasks.running),
  numeric("Succeeded", (row) => row.tasks.succeeded),
  numeric("Failed", (row) => row.tasks.failed),
  metric("nanos", (row) => row.tasks.metrics),
  collections("Young GC", "young"),
  collections("Full GC", "full"),
  ...["input_bytes", "shuffle_written_bytes", "spilled_disk_bytes"].map((name) => metric(name, (row) => row.tasks.metrics)),
];

export const executors = (rows, view) => [
  h("h1", null, "Executors"),
  card(null, table(view, "executors", COLUMNS, rows)),
  h("div", { class: "columns" }, rows.map((row) => card(`Memory of ${row.id}`, memoryChart(row.samples)))),
];
