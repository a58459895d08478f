/// The driver's process: the `main` that Python launches, and the Py4J socket that leads to the engine.
package dev.firesteel.api.gateway;
