/// Errors that users see. Each area declares its own [dev.firesteel.error.ErrorClass] constants; any other exception
/// that reaches a user is a bug of ours.
@NullMarked
package dev.firesteel.error;

import org.jspecify.annotations.NullMarked;
