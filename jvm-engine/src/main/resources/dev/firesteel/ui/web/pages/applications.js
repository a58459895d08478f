import { h } from "../dom.js";
import { millis } from "../format.js";
import { badge, card } from "../parts.js";
import { numeric, table } from "../table.js";

export function applications(list, view) {
  const rows = list.map(({ id, name, attempts }) => ({ id, name, ...attempts[0] }));
  const open = (row) => h("a", { href: `#/${encodeURIComponent(row.id)}/overview` }, row.name);
  const columns = [
    { title: "Application", key: (row) => row.name, cell: open },
    { title: "Id", cell: (row) => h("code", null, row.id) },
    { title: "User", key: (row) => row.sparkUser, cell: (row) => row.sparkUser },
    { title: "Status", cell: (row) => (row.completed ? badge("OK", "ended") : badge("UNKNOWN", "incomplete")) },
    numeric("Started", (row) => row.startTimeEpoch, (time) => new Date(time).toLocaleString()),
    numeric("Duration", (row) => row.duration, millis),
  ];
  const nothing = "This folder holds no event log. Run a program with spark.eventLog.enabled.";
  return [h("h1", null, "History"), card(null, table(view, "applications", columns, rows, nothing))];
}
