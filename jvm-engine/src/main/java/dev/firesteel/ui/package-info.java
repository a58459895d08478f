/// Shows what an application does. The `Monitor` turns running queries into the records of `model`, which a bounded
/// `Ledger` keeps and an `EventLog` writes; `History` reads them back. `diagnosis` and `web` see only those records, so
/// they work alike for a running application and for a finished one.
@NullMarked
package dev.firesteel.ui;

import org.jspecify.annotations.NullMarked;
