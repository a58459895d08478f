package dev.firesteel.ui.model;

/// Where in the user's program something was asked for.
///
/// @param name such as `collect at report.py:12`
/// @param code the text of that line, if it is known
public record CallSite(String name, String code) {}
