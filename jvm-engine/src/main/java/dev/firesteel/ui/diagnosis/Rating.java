package dev.firesteel.ui.diagnosis;

/// One line of the checklist.
///
/// @param value the worst that was seen
/// @param scale where warning and danger begin
public record Rating(String kind, String title, Level level, double value, String text, String scale) {}
