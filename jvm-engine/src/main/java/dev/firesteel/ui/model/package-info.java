/// Immutable records of an application, which hold no plan and no data. They are also the format of the event log.
@NullMarked
package dev.firesteel.ui.model;

import org.jspecify.annotations.NullMarked;
