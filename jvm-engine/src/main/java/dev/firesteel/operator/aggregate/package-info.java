/// Hash aggregation, in two stages. Each task reduces its own rows to states for as long as that pays; an exchange
/// brings the states of equal keys together; and each part is merged on its own.
@NullMarked
package dev.firesteel.operator.aggregate;

import org.jspecify.annotations.NullMarked;
