package dev.firesteel.function.python;

/// The function is not compiled. The message names what is in the way.
final class Declined extends RuntimeException {
    Declined(String obstacle) {
        super(obstacle, null, false, false);
    }
}
