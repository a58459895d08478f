/// Reads an application's records against a checklist. A check stays silent unless the trouble cost noticeable time.
@NullMarked
package dev.firesteel.ui.diagnosis;

import org.jspecify.annotations.NullMarked;
