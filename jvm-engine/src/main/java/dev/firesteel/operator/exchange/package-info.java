/// How rows pass from one stage to the next.
///
/// Tasks write their rows into the parts of an [dev.firesteel.operator.exchange.Exchange]. Parts are many and small, so
/// that whatever is built from one fits the processor's cache. Once their true sizes are known, they are grouped into
/// morsels for threads and into the partitions that users see.
@NullMarked
package dev.firesteel.operator.exchange;

import org.jspecify.annotations.NullMarked;
