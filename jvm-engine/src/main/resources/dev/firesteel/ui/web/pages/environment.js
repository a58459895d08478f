import { h } from "../dom.js";
import { card } from "../parts.js";
import { table } from "../table.js";

const COLUMNS = ["Name", "Value"].map((title, at) => ({ title, cell: (entry) => h("code", null, entry[at]) }));

export const environment = ({ settings, defaults, system }, view) => [
  h("h1", null, "Environment"),
  Object.entries({ "Settings given at the start": settings, Defaults: defaults, "Java properties": system }).map(
    ([title, entries]) => card(title, table(view, title, COLUMNS, Object.entries(entries))),
  ),
];
