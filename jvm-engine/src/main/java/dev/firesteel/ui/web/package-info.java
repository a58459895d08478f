/// The HTTP server. Its pages are the resources of this package: JavaScript modules that need no build.
@NullMarked
package dev.firesteel.ui.web;

import org.jspecify.annotations.NullMarked;
