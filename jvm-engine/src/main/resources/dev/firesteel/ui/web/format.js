// Numbers as people read them. Nothing, and zero, is a dash.

const DASH = "–";
const SIZES = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

export const count = (value) => (value ?? 0).toLocaleString("en-US");
export const amount = (value) => (value ? count(value) : DASH);
export const percent = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
export const clock = (time) => new Date(time).toLocaleTimeString([], { hourCycle: "h23" });
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export function bytes(value) {
  if (!value) return DASH;
  const unit = Math.max(0, Math.min(SIZES.length - 1, Math.floor(Math.log2(value) / 10)));
  const scaled = value / 1024 ** unit;
  return `${scaled.toFixed(unit && scaled < 100 ? 1 : 0)} ${SIZES[unit]}`;
}

export function millis(value) {
  if (!value) return DASH;
  if (value < 1000) return `${value < 10 ? +value.toFixed(2) : Math.round(value)} ms`;
  if (value < 60_000) return `${(value / 1000).toFixed(1)} s`;
  const minutes = Math.floor(value / 60_000);
  if (minutes < 60) return `${minutes} min ${Math.floor(value / 1000) % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const nanos = (value) => millis(value / 1e6);

/** The title and the form of each of the engine's counts. */
export const METRICS = {
  rows: ["Rows", count],
  nanos: ["Time", nanos],
  cpu_nanos: ["CPU time", nanos],
  gc_millis: ["GC time", millis],
  python_nanos: ["Waiting for Python", nanos],
  peak_memory_bytes: ["Peak memory", bytes],
  input_rows: ["Input rows", amount],
  input_bytes: ["Input", bytes],
  output_rows: ["Output rows", amount],
  output_bytes: ["Output", bytes],
  shuffle_read_rows: ["Shuffle rows read", amount],
  shuffle_read_bytes: ["Shuffle read", bytes],
  shuffle_written_bytes: ["Shuffle write", bytes],
  spilled_memory_bytes: ["Spill (memory)", bytes],
  spilled_disk_bytes: ["Spill (disk)", bytes],
  row_groups_read: ["Row groups read", amount],
  row_groups_skipped: ["Row groups skipped", amount],
};

/** `collect at /long/path/report.py:12` without the folders. */
export const shortSite = (site) => site.name.replace(/ at .*\//, " at ");
